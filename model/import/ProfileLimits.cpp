#include "model/import/ProfileLimits.h"

#include "model/import/shared/Limits.h"

#include <algorithm>

namespace rafter {
namespace {

std::size_t longestName(const Profile& profile) {
    std::size_t longest = 0;
    const auto measure = [&longest](const auto& table) {
        for (const auto& row : table) {
            longest = std::max(longest, row.name.size());
        }
    };
    measure(profile.kernels);
    measure(profile.ranges);
    measure(profile.rangeTotals);
    measure(profile.devices);
    measure(profile.apiTotals);
    for (std::uint32_t op = 0; op < profile.operators.size(); ++op) {
        longest = std::max(longest, profile.operators[op].size());
    }
    for (std::uint32_t column = 0; column < profile.counters.columnCount(); ++column) {
        longest = std::max(longest, profile.counters.name(column).size());
    }
    return longest;
}

Result<void> checkRanges(const std::vector<Range>& ranges) {
    struct Path {
        std::uint64_t depth = 0;
        std::uint64_t length = 0;
    };
    std::vector<Path> paths;
    std::uint64_t allPathsLength = 0;
    for (const auto& range : ranges) {
        const auto above = range.parent == none ? Path{} : paths[range.parent];
        paths.push_back({above.depth + 1, above.length + range.name.size() + 1});
        allPathsLength += paths.back().length;
        if (paths.back().depth > limits::nesting.value) {
            return failLimit(limits::nesting, "a range");
        }
    }
    if (allPathsLength > limits::rangePaths.value) {
        return failLimit(limits::rangePaths);
    }
    return {};
}

} // namespace

Result<void> checkLimits(const Profile& profile) {
    if (longestName(profile) > limits::nameLength.value) {
        return failLimit(limits::nameLength);
    }
    if (profile.counters.columnCount() > limits::columns.value) {
        return failLimit(limits::columns);
    }
    return checkRanges(profile.ranges);
}

} // namespace rafter
