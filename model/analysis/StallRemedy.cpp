#include "model/analysis/StallRemedy.h"

#include "model/analysis/metrics/Thresholds.h"

namespace rafter {

std::string stallRemedy(std::size_t reason, const MetricValues& metrics) {
    using enum Metric;
    const auto& about = stallReasons()[reason];
    if (about.id == "long_scoreboard" || about.id == "lg_throttle" || about.id == "drain") {
        if (metrics.raw(CoalescingPct) < thresholds::coalescedPct &&
            !(metrics.raw(L1HitPct) >= thresholds::busyPct)) {
            return "Coalesce the accesses: they move sectors that they do not use.";
        }
        if (metrics.raw(DramPct) >= thresholds::busyPct) {
            return "That is normal while DRAM is this busy. Move fewer bytes, by fusing kernels or "
                   "with a narrower type.";
        }
    }
    if (about.id == "short_scoreboard" || about.id == "mio_throttle") {
        if (metrics.raw(SharedEfficiencyPct) < thresholds::conflictFreeHardwarePct) {
            return "Remove the bank conflicts.";
        }
        if (metrics[SharedBytesPerBlock] == 0) {
            return "It has no shared memory, so use fewer special functions, conversions, shuffles "
                   "or indexed constants.";
        }
    }
    return std::string(about.remedy);
}

} // namespace rafter
