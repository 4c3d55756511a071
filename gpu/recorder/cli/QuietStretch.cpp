#include "gpu/recorder/cli/QuietStretch.h"

#include <algorithm>

namespace rafter::recorder {

std::optional<Interval> QuietStretch::longest() {
    std::ranges::sort(m_startsNs);
    m_disturbances.push_back({Interval::furthestNs, Interval::furthestNs});
    std::ranges::sort(m_disturbances, {}, &Interval::startNs);
    std::optional<Interval> longest;
    std::ptrdiff_t mostLaunches = 20;
    auto first = m_startsNs.begin();
    for (const auto& disturbance : m_disturbances) {
        const auto end = std::lower_bound(first, m_startsNs.end(), disturbance.startNs);
        if (end - first > mostLaunches) {
            mostLaunches = end - first;
            longest = Interval{*first, *std::prev(end)};
        }
        first = std::lower_bound(end, m_startsNs.end(), disturbance.endNs);
    }
    return longest;
}

} // namespace rafter::recorder
