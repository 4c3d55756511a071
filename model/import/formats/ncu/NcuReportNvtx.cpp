#include "model/import/formats/ncu/NcuReportNvtx.h"

#include "model/import/formats/ncu/NcuReportFields.h"
#include "model/import/shared/Limits.h"

#include <algorithm>

namespace rafter::ncu_report {
namespace {

struct OpenRange {
    std::uint64_t openedAtCall = 0;
    std::string_view name;
    std::uint64_t registeredName = 0;
};

/// Where the two kinds of range keep the same things.
struct RangeFields {
    std::uint32_t name;
    std::uint32_t attributes;
    std::uint32_t lastApiCall;
};

constexpr RangeFields pushPopFields{1, 2, 3};
constexpr RangeFields startEndFields{2, 3, 4};

/// The ranges of all domains in field `domains` of `holder`, outermost first.
std::vector<OpenRange> rangesIn(std::string_view holder, std::uint32_t domains,
                                const RangeFields& fields) {
    std::vector<OpenRange> ranges;
    forEachBytes(holder, domains, [&](std::string_view domain) {
        forEachBytes(domain, 3, [&](std::string_view range) {
            const auto name = firstBytes(range, fields.name);
            const auto message = firstBytes(firstBytes(range, fields.attributes), 5);
            if (ranges.size() <= limits::nesting.value) {
                ranges.push_back({firstInteger(range, fields.lastApiCall),
                                  name.empty() ? firstBytes(message, 2) : name,
                                  firstInteger(message, 3)});
            }
        });
    });
    std::ranges::stable_sort(ranges, {}, &OpenRange::openedAtCall);
    return ranges;
}

std::string_view registeredString(std::string_view state, std::uint64_t handle) {
    std::string_view text;
    forEachBytes(state, 1, [&](std::string_view domain) {
        forEachBytes(domain, 3, [&](std::string_view entry) {
            if (firstInteger(entry, 1) == handle) {
                text = firstBytes(entry, 2);
            }
        });
    });
    return text;
}

} // namespace

Result<std::uint32_t> RangeReader::read(std::string_view state, std::uint64_t thread) {
    std::vector<OpenRange> pushed;
    forEachBytes(state, 2, [&](std::string_view entry) {
        auto ranges = rangesIn(entry, 2, pushPopFields);
        if (!ranges.empty() && (pushed.empty() || firstInteger(entry, 1) == thread)) {
            pushed = std::move(ranges);
        }
    });
    auto open = rangesIn(state, 3, startEndFields);
    open.insert(open.end(), pushed.begin(), pushed.end());
    if (open.size() > limits::nesting.value) {
        return failLimit(limits::nesting, "an NVTX range");
    }
    auto range = none;
    std::uint64_t pathLength = 0;
    for (const auto& entry : open) {
        const auto name =
            entry.name.empty() ? registeredString(state, entry.registeredName) : entry.name;
        if (name.size() > limits::nameLength.value) {
            return failLimit(limits::nameLength, "an NVTX range");
        }
        if (name.empty()) {
            continue;
        }
        const auto firstNew = m_builder.profile().ranges.size();
        range = m_builder.range(range, name);
        pathLength += name.size() + 1;
        m_allPathsLength += range == firstNew ? pathLength : 0;
        if (m_allPathsLength > limits::rangePaths.value) {
            return failLimit(limits::rangePaths);
        }
    }
    return range;
}

} // namespace rafter::ncu_report
