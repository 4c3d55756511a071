#include "model/analysis/ShellCommands.h"

#include "model/profile/metrics/Catalogue.h"
#include "model/profile/names/NameSyntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace rafter {
namespace {

bool isPlain(char character, std::string_view extras) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 ||
           extras.find(character) != std::string_view::npos;
}

/// ncu's `--kernel-name` looks at the function's name alone.
std::string functionName(const Kernel& kernel) {
    const auto simple = simplifySpelling(kernel.name);
    return simple.substr(0, simple.find_first_of("<["));
}

} // namespace

std::string shellQuote(std::string_view text) {
    const auto needsNoQuotes = [](char character) { return isPlain(character, "_-./:,+@%="); };
    // zsh expands a word that starts with =.
    if (!text.empty() && text[0] != '=' && std::ranges::all_of(text, needsNoQuotes)) {
        return std::string(text);
    }
    std::string quoted = "'";
    for (const char character : text) {
        quoted += character == '\'' ? "'\\''" : std::string(1, character);
    }
    return quoted + '\'';
}

std::string collectCommand(std::span<const Metric> metrics) {
    using enum Recorded;
    const auto within = [metrics](std::initializer_list<Recorded> sets) {
        return std::ranges::all_of(metrics, [sets](Metric metric) {
            return std::ranges::count(sets, info(metric).recorded) > 0;
        });
    };
    // A metric that no set lists is derived from others; the default set has all of those.
    const auto* set = metrics.empty()                                ? ""
                      : within({Quick})                              ? "--set quick "
                      : within({Quick, Memory, MemoryAndRoofline})   ? "--set memory "
                      : within({Quick, Roofline, MemoryAndRoofline}) ? "--set roofline "
                      : within({Never, Quick, Memory, Roofline, MemoryAndRoofline, Default})
                          ? ""
                          : "--set full ";
    return fmt::format("rafter record {}-o run.rafter -- YOUR_COMMAND", set);
}

std::string ncuSourceCommand(const Run& run, std::uint32_t entry) {
    const auto& profile = run.profile();
    const auto& launches = profile.launches;
    const auto function = functionName(profile.kernels[launches.kernel[entry]]);
    std::vector<bool> sameFunction;
    sameFunction.reserve(profile.kernels.size());
    for (const auto& kernel : profile.kernels) {
        sameFunction.push_back(
            function.empty() ||
            (kernel.name.find(function) != std::string::npos && functionName(kernel) == function));
    }
    std::size_t earlier = 0;
    for (std::uint32_t other = 0; other < entry && launches.sum[entry] == none; ++other) {
        earlier += sameFunction[launches.kernel[other]] &&
                           launches.process[other] == launches.process[entry]
                       ? 1
                       : 0;
    }
    std::string pattern;
    for (const char character : function) {
        pattern += isPlain(character, "_") ? std::string(1, character) : ".*";
    }
    const auto name = function.empty()
                          ? ""
                          : "--kernel-name " +
                                shellQuote(pattern == function ? function : "regex:" + pattern) +
                                ' ';
    return fmt::format("ncu --set full --import-source yes {}{}--launch-count 1 -o "
                       "kernel YOUR_COMMAND",
                       name, earlier > 0 ? fmt::format("--launch-skip {} ", earlier) : "");
}

} // namespace rafter
