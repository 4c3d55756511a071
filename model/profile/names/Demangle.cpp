#include "model/profile/names/KernelName.h"

#include <charconv>
#include <csetjmp>
#include <optional>

/// GCC's demangler as it writes piece by piece, using only the stack. Returns 0 on success.
// NOLINTNEXTLINE(*-reserved-identifier,readability-identifier-naming)
extern "C" int __gcclibcxx_demangle_callback(const char* mangled,
                                             void (*write)(const char*, std::size_t, void*),
                                             void* context);

namespace rafter {
namespace {

/// The demangler recurses, so a very long name is left alone.
constexpr std::size_t longestMangled = 8192;
/// Back-references let a name double with every few bytes, and __cxa_demangle cannot be stopped.
constexpr std::size_t longestReadable = 1 << 18;

struct Output {
    std::string text;
    std::jmp_buf tooLong{};
};

void write(const char* piece, std::size_t size, void* context) {
    auto& output = *static_cast<Output*>(context);
    if (output.text.size() + size > longestReadable) {
        std::longjmp(output.tooLong, 1); // NOLINT(modernize-avoid-setjmp-longjmp): across C code.
    }
    output.text.append(piece, size);
}

bool spellOut(const char* mangled, Output& output) {
    if (setjmp(output.tooLong) != 0) { // NOLINT(modernize-avoid-setjmp-longjmp)
        return false;
    }
    return __gcclibcxx_demangle_callback(mangled, write, &output) == 0;
}

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
}

/// "a::b" from "_ZN1a1bI…", for a name whose arguments the demangler cannot read. They stay as a
/// mangled tail, which tells instances apart.
std::optional<std::string> nameAlone(std::string_view name) {
    auto rest = name.substr(name.starts_with("_ZN") ? 3 : 2);
    std::string text;
    for (std::size_t size = 0;;) {
        const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), size);
        const auto digits = static_cast<std::size_t>(end - rest.data());
        if (error != std::errc() || size > rest.size() - digits) {
            break;
        }
        text.append(text.empty() ? "" : "::").append(rest.substr(digits, size));
        rest.remove_prefix(digits + size);
    }
    return text.empty() || !rest.starts_with('I') || rest.find("Tn") == std::string_view::npos
               ? std::nullopt
               : std::optional(text + '<' + std::string(rest.substr(1)) + '>');
}

} // namespace

std::string demangle(std::string_view name) {
    std::string mangled(name);
    if (!name.starts_with("_Z") || name.size() > longestMangled) {
        return mangled;
    }
    mangled.resize(mangled.size() - (name.ends_with(".kd") ? 3 : 0));
    // Older demanglers lack the 16-bit floats of ROCm's names. Decimal floats stand in for them.
    replaceAll(mangled, "DF16b", "Df");
    replaceAll(mangled, "DF16_", "Dd");
    Output output;
    if (!spellOut(mangled.c_str(), output)) {
        return nameAlone(name).value_or(std::string(name));
    }
    replaceAll(output.text, "decimal32", "__bf16");
    replaceAll(output.text, "decimal64", "_Float16");
    return std::move(output.text);
}

} // namespace rafter
