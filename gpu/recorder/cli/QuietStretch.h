#pragma once

#include "model/base/Interval.h"

#include <vector>

namespace rafter::recorder {

/// Finds the stretch of a run in which the most launches ran with no counting between them.
class QuietStretch {
public:
    void addLaunch(std::int64_t startNs) { m_startsNs.push_back(startNs); }
    void addDisturbance(Interval time) { m_disturbances.push_back(time); }

    /// From the start of its first launch to that of its last. Empty if it would hold too few to
    /// say anything of the time between them.
    std::optional<Interval> longest();

private:
    std::vector<std::int64_t> m_startsNs;
    std::vector<Interval> m_disturbances;
};

} // namespace rafter::recorder
