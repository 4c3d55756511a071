#include "model/import/shared/text/Encoding.h"

#include "model/base/Ascii.h"

#include <re2/re2.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cstdint>

namespace rafter::text {
namespace {

constexpr std::size_t charsetSampleBytes = 64 << 10;

/// The likeliest of the encodings that profilers, shells and spreadsheets write.
std::string charsetOf(std::string_view sample) {
    auto status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), sample.data(), static_cast<int>(sample.size()), &status);
    int count = 0;
    const auto** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    for (int match = 0; match < count; ++match) {
        const std::string_view name = ucsdet_getName(matches[match], &status);
        if (isOneOf(name, {"UTF-8", "UTF-16LE", "UTF-16BE"}) &&
            ucsdet_getConfidence(matches[match], &status) > 10) {
            return std::string(name);
        }
    }
    return "windows-1252";
}

std::string toUtf8(std::string_view bytes, const std::string& charset) {
    std::string text;
    const auto size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT32_MAX));
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `size` is its length.
    return icu::UnicodeString(bytes.data(), size, charset.c_str()).toUTF8String(text);
}

/// The offset of the first block with more than printable ASCII and line feeds. Compilers vectorise
/// the inner loop.
std::size_t plainLength(std::string_view bytes, const std::function<void(std::size_t)>& checked) {
    constexpr std::size_t block = 256;
    constexpr std::size_t reportBytes = 4 << 20;
    std::size_t at = 0;
    for (; at + block <= bytes.size(); at += block) {
        std::uint8_t unusual = 0;
        for (std::size_t index = 0; index < block; ++index) {
            const auto byte = static_cast<std::int8_t>(bytes[at + index]);
            unusual |= (byte < ' ' ? 1 : 0) & (byte != '\n' ? 1 : 0);
        }
        if (unusual != 0) {
            break;
        }
        if (checked && at % reportBytes == 0) {
            checked(at);
        }
    }
    return at;
}

bool needsTidying(std::string_view text) {
    for (auto at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
        if (!text.substr(at + 1).starts_with('\n')) {
            return true;
        }
    }
    return holds(text, "\x1B") || holds(text, {"\0", 1}) || holds(text, "\xC2\xA0") ||
           holds(text, "\xEF\xBB\xBF");
}

void tidy(std::string& text) {
    static const RE2 invisible(R"(\x00|\x{FEFF}|\x1B(\[[0-?]*[@-~]?)?)");
    static const RE2 noBreakSpace(R"(\x{A0})");
    static const RE2 lineEnd("\r\n?");
    RE2::GlobalReplace(&text, invisible, "");
    RE2::GlobalReplace(&text, noBreakSpace, " ");
    RE2::GlobalReplace(&text, lineEnd, "\n");
}

} // namespace

std::string_view withoutZeroFill(std::string_view bytes) {
    constexpr std::size_t shortestFill = 4;
    const auto end = bytes.find_last_not_of('\0') + 1;
    if (bytes.size() - end < shortestFill) {
        return bytes;
    }
    // The last character of UTF-16 may end in a zero of its own.
    return bytes.substr(0, end + end % 2);
}

bool looksLikeText(std::string_view head) {
    std::string wide;
    auto text = withoutZeroFill(head);
    if (holds(text, {"\0", 1})) {
        text = wide = toUtf8(text, charsetOf(text));
    }
    const auto controls = std::ranges::count_if(
        text, [](unsigned char c) { return c < '\b' || (c > '\r' && c < ' ' && c != '\x1B'); });
    return !text.empty() && static_cast<std::size_t>(controls) <= text.size() / 32;
}

std::string_view decode(std::string_view bytes, std::string& storage,
                        const std::function<void(std::size_t)>& checked) {
    const auto rest = bytes.substr(plainLength(bytes, checked));
    // ASCII tells the detector nothing, so its sample starts where that ends.
    const auto telling = static_cast<std::size_t>(
        std::ranges::find_if(rest, [](char byte) { return static_cast<signed char>(byte) <= 0; }) -
        rest.begin());
    const auto charset = telling == rest.size()
                             ? "UTF-8"
                             : charsetOf(rest.substr(telling - telling % 2, charsetSampleBytes));
    if (charset == "UTF-8" && !needsTidying(rest)) {
        return bytes;
    }
    storage = toUtf8(bytes, charset);
    tidy(storage);
    return storage;
}

} // namespace rafter::text
