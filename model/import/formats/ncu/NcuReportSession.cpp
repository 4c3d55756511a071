#include "model/import/formats/ncu/NcuReportSession.h"

#include "model/import/formats/ncu/NcuReportFields.h"
#include "model/import/shared/text/Spelling.h"

#include <algorithm>
#include <array>

namespace rafter::ncu_report {
namespace {

struct Setting {
    std::string_view source;
    const char* key;
};

constexpr std::array versions{
    Setting{"Nsight Compute Target", "tool_version"},
    Setting{"CUDA Version", "cuda_version"},
    Setting{"Display Driver Version", "driver_version"},
};

constexpr std::array commandLineOptions{
    Setting{" --clock-control", "clock_control"},
    Setting{" --cache-control", "cache_control"},
    Setting{" --replay-mode", "replay_mode"},
    Setting{" --set", "metric_set"},
};

/// The first word in lower case; empty if it holds more than letters, digits, dots and dashes.
std::string plainWord(std::string_view text) {
    constexpr std::size_t longestWord = 40;
    auto word = text::lowerCase(text.substr(0, std::min(text.find(' '), longestWord)));
    const auto other = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-");
    return other == std::string::npos ? word : "";
}

void set(Capture& capture, const char* key, std::string_view text) {
    if (auto word = plainWord(text); !word.empty()) {
        capture.settings[key] = std::move(word);
    }
}

void readCommandLine(std::string_view command, Capture& capture) {
    for (const auto& [option, key] : commandLineOptions) {
        const auto at = command.find(option);
        const auto rest = at == std::string_view::npos ? "" : command.substr(at + option.size());
        if (rest.starts_with(' ') || rest.starts_with('=')) {
            set(capture, key, rest.substr(1));
        }
    }
}

} // namespace

void readSessionDetails(std::string_view details, Capture& capture) {
    forEachBytes(details, 8, [&](std::string_view version) {
        const auto* setting = std::ranges::find(versions, firstBytes(version, 1), &Setting::source);
        if (setting != versions.end()) {
            set(capture, setting->key, firstBytes(version, 2));
        }
    });
    const auto profilerSettings = firstBytes(details, 10);
    set(capture, "clock_control", firstBytes(profilerSettings, 8));
    set(capture, "replay_mode", firstBytes(profilerSettings, 11));
    readCommandLine(firstBytes(details, 11), capture);
}

} // namespace rafter::ncu_report
