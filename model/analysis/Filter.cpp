#include "model/analysis/Filter.h"

#include "model/base/Ascii.h"

#include <re2/re2.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace rafter {
namespace {

bool hasCapital(std::string_view pattern) {
    for (std::size_t at = 0; at < pattern.size(); at += pattern[at] == '\\' ? 2 : 1) {
        if (text::isUpper(pattern[at])) {
            return true;
        }
    }
    return false;
}

/// By kernel. An empty expression gives `ifEmpty` for all.
Result<std::vector<char>> kernelsMatching(const Profile& profile, const std::string& regex,
                                          bool ifEmpty) {
    RE2::Options options;
    options.set_log_errors(false);
    options.set_case_sensitive(hasCapital(regex));
    const RE2 pattern(regex, options);
    if (!pattern.ok()) {
        return fail("the kernel filter is not a regular expression: " + pattern.error(),
                    "Put a backslash before ( [ * + or ? to match that character.");
    }
    std::vector<char> matches;
    matches.reserve(profile.kernels.size());
    for (const auto& kernel : profile.kernels) {
        // A short name as it is printed also selects its kernel, whatever brackets it holds.
        matches.push_back(
            static_cast<char>(regex.empty() ? ifEmpty
                                            : kernel.shortName == regex ||
                                                  RE2::PartialMatch(kernel.shortName, pattern) ||
                                                  RE2::PartialMatch(kernel.name, pattern)));
    }
    return matches;
}

Result<std::vector<char>> kernelsThatPass(const Profile& profile, const Filter& filter) {
    auto passes = kernelsMatching(profile, filter.kernelRegex, true);
    auto excluded = kernelsMatching(profile, filter.excludeRegex, false);
    if (!passes || !excluded) {
        return passes ? std::move(excluded) : std::move(passes);
    }
    for (std::size_t kernel = 0; kernel < passes->size(); ++kernel) {
        const auto category = profile.kernels[kernel].category;
        if ((*excluded)[kernel] != 0 || filter.category.value_or(category) != category) {
            (*passes)[kernel] = 0;
        }
    }
    return passes;
}

Result<void> checkScope(const Run& run, const Filter& filter) {
    const auto& profile = run.profile();
    std::set<std::uint32_t> ranks;
    for (std::size_t device = 0; device < profile.devices.size(); ++device) {
        ranks.insert(profile.rankOf(static_cast<std::uint16_t>(device)));
    }
    if (filter.rank && !ranks.contains(*filter.rank)) {
        return fail("there is no rank " + std::to_string(*filter.rank),
                    "Its ranks go from " + std::to_string(*ranks.begin()) + " to " +
                        std::to_string(*ranks.rbegin()) + '.',
                    run.label());
    }
    return {};
}

bool isInScope(const Profile& profile, std::uint32_t entry, const Scope& scope) {
    const auto time = scope.window ? profile.timeOf(entry) : Interval();
    return scope.holds(profile, profile.launches.device[entry]) &&
           (!scope.window || (time.isWhole() && time.endNs >= scope.window->startNs &&
                              time.startNs <= scope.window->endNs));
}

bool pathEndsWith(const Profile& profile, std::uint32_t range, std::string_view path) {
    for (; range != none && path.ends_with(profile.ranges[range].name);
         range = profile.ranges[range].parent) {
        path.remove_suffix(profile.ranges[range].name.size());
        if (path.empty()) {
            return true;
        }
        if (!path.ends_with('/')) {
            return false;
        }
        path.remove_suffix(1);
    }
    return false;
}

Result<std::vector<char>> rangesThatPass(const Run& run, const std::string& path) {
    const auto& ranges = run.profile().ranges;
    std::vector<char> passes(ranges.size());
    std::string topLevel;
    for (std::uint32_t range = 0; range < ranges.size(); ++range) {
        const auto parent = ranges[range].parent;
        passes[range] = static_cast<char>((parent != none && passes[parent] != 0) ||
                                          pathEndsWith(run.profile(), range, path));
        if (parent == none && topLevel.size() < 200) {
            topLevel += (topLevel.empty() ? "" : ", ") + ranges[range].name;
        }
    }
    if (std::ranges::count(passes, 1) == 0) {
        return fail("there is no range \"" + path + '"',
                    ranges.empty() ? "This profile ties no launch to a range."
                                   : "The top-level ranges are: " + topLevel + '.',
                    run.label());
    }
    return passes;
}

} // namespace

std::string anyOfPatterns(std::span<const std::string> patterns) {
    if (patterns.size() == 1) {
        return patterns.front();
    }
    std::string joined;
    for (const auto& pattern : patterns) {
        if (!pattern.empty()) {
            joined.append(joined.empty() ? "" : "|").append(hasCapital(pattern) ? "(?:" : "(?i:");
            joined.append(pattern).append(")|^").append(RE2::QuoteMeta(pattern)).append("$");
        }
    }
    return joined;
}

Result<std::vector<std::uint32_t>> selectEntries(const Run& run, const Filter& filter) {
    if (filter == Filter{}) {
        return allEntries(run);
    }
    const auto& profile = run.profile();
    const auto kernels = kernelsThatPass(profile, filter);
    const auto ranges =
        filter.range.empty() ? std::vector<char>() : rangesThatPass(run, filter.range);
    if (!kernels || !ranges) {
        return tl::unexpected(kernels ? ranges.error() : kernels.error());
    }
    if (const auto checked = checkScope(run, filter); !checked) {
        return tl::unexpected(checked.error());
    }
    const auto scope = filter.scope();
    const auto op = profile.operators.find(filter.op);
    if (!filter.op.empty() && op == none) {
        return fail("there is no operator \"" + filter.op + '"',
                    "Group by operator to see their names.", run.label());
    }
    std::vector<std::uint32_t> entries;
    const auto& launches = profile.launches;
    for (std::uint32_t entry = 0; entry < launches.size(); ++entry) {
        const auto range = launches.range[entry];
        if ((*kernels)[launches.kernel[entry]] != 0 && isInScope(profile, entry, scope) &&
            (filter.op.empty() || launches.op[entry] == op) &&
            (filter.range.empty() || (range != none && (*ranges)[range] != 0))) {
            entries.push_back(entry);
        }
    }
    return entries;
}

std::string alsoMatching(const std::string& regex, const std::string& name) {
    return regex + (regex.empty() ? "^" : "|^") + RE2::QuoteMeta(name) + '$';
}

std::vector<std::uint32_t> allEntries(const Run& run) {
    std::vector<std::uint32_t> entries(run.profile().launches.size());
    std::iota(entries.begin(), entries.end(), 0U);
    return entries;
}

} // namespace rafter
