#pragma once

#include "model/import/Load.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace rafter::test {

/// What tests/data/text holds, in each of its forms.
inline constexpr std::string_view demoRun =
    "scale(float *, int) x2 4000; void reduce<float, 256>(const T1 *, T1 *) x1 1234560";

/// "name xLaunches ns" for each kernel in the order of their names, with "?" for what is unknown,
/// and then " !id" for each warning. For a failure, the cause.
inline std::string digestOf(const Result<Profile>& profile) {
    if (!profile) {
        return profile.error().cause;
    }
    std::map<std::pair<std::string, std::uint32_t>, std::pair<double, double>> totals;
    for (std::size_t entry = 0; entry < profile->launches.size(); ++entry) {
        const auto kernel = profile->launches.kernel[entry];
        const auto count = profile->launchCount(entry);
        auto& [launches, durationNs] = totals[{profile->kernels[kernel].name, kernel}];
        launches += count ? static_cast<double>(*count) : missing;
        durationNs += profile->launches.durationNs[entry];
    }
    const auto shown = [](double value) {
        return known(value) ? fmt::format("{:.12g}", value) : "?";
    };
    std::string digest;
    for (const auto& [kernel, total] : totals) {
        digest += fmt::format("{}{} x{} {}", digest.empty() ? "" : "; ", kernel.first,
                              shown(total.first), shown(total.second));
    }
    std::set<std::string> ids;
    for (const auto& warning : profile->warnings) {
        ids.insert(warning.id);
    }
    for (const auto& id : ids) {
        digest += " !" + id;
    }
    return digest;
}

} // namespace rafter::test
