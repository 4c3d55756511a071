#include "model/analysis/compare/WallChange.h"

#include "model/analysis/Overview.h"
#include "model/analysis/findings/Finding.h"
#include "model/analysis/metrics/Thresholds.h"
#include "model/base/Median.h"

#include <map>

namespace rafter {
namespace {

/// One run's times, for each step or in all.
struct Pace {
    double wallNs = missing;
    double idleNs = missing;
    double copiesNs = 0;
    double errorNs = 0;
    double shareOfRun = 1; ///< What turns a time of the whole capture into one of these.
};

double copiesOfAStepNs(const Run& run, const Scope& scope) {
    const auto& profile = run.profile();
    double totalNs = 0;
    for (const auto& transfer : profile.transfers) {
        if (scope.holds(profile, transfer.device) &&
            run.stepIndex().stepOf(profile.timeline, transfer.call) != none) {
            totalNs += known(transfer.durationNs).value_or(0);
        }
    }
    return totalNs / static_cast<double>(run.stepIndex().names.size());
}

Pace paceOf(const Run& run, const Filter& filter, bool perStep) {
    Pace pace;
    const auto overview =
        overviewOf(run, selectEntries(run, filter).value_or(allEntries(run)), filter);
    for (const auto& total : transferTotals(run.profile(), filter.scope())) {
        pace.copiesNs += total.durationNs.value_or(0);
    }
    if (!overview.activity) {
        pace.wallNs = overview.durationNs.value_or(missing) + pace.copiesNs;
        return pace;
    }
    const auto& activity = *overview.activity;
    const auto gpus = std::ranges::count_if(activity.byDevice,
                                            [](const GpuTime& time) { return time.spanNs > 0; });
    pace.wallNs = perStep ? overview.steps.stepNs.value_or(missing)
                          : activity.spanNs / static_cast<double>(gpus);
    const double unrecordedNs = perStep ? activity.causedBy(IdleCause::Unrecorded) : 0;
    pace.shareOfRun = pace.wallNs / (activity.spanNs - unrecordedNs);
    pace.idleNs = (activity.idleNs() - unrecordedNs) * pace.shareOfRun;
    pace.copiesNs = (perStep ? copiesOfAStepNs(run, filter.scope()) : pace.copiesNs) /
                    static_cast<double>(gpus);
    std::vector<double> wallsNs;
    for (const auto& step : overview.steps.all) {
        if (perStep && step.wallNs) {
            wallsNs.push_back(*step.wallNs);
        }
    }
    pace.errorNs = known(robustSpreadOf(wallsNs) / std::sqrt(wallsNs.size())).value_or(0);
    return pace;
}

/// The finding whose saving moved most with the wall time, if that is much of the change.
void findCause(const std::array<const Run*, 2>& runs, const std::array<Pace, 2>& paces,
               const Filter& filter, WallChange& change) {
    const double deltaNs = change.wall.otherNs - change.wall.baseNs;
    std::map<std::pair<std::string, std::string>, double> grownNs;
    for (const std::size_t side : {0U, 1U}) {
        for (const auto& finding : fixFirst(
                 *runs[side], selectEntries(*runs[side], filter).value_or(allEntries(*runs[side])),
                 filter)) {
            grownNs[{finding.id, finding.title}] +=
                (side == 0 ? -1 : 1) * finding.savingNs.value_or(0) * paces[side].shareOfRun;
        }
    }
    double mostExplained = 0.3;
    for (const auto& [finding, byNs] : grownNs) {
        if (byNs / deltaNs > mostExplained) {
            mostExplained = byNs / deltaNs;
            std::tie(change.cause, change.causeTitle) = finding;
        }
    }
}

} // namespace

std::optional<WallChange> compareWallTimes(const Run& base, const Run& other,
                                           const CompareOptions& options) {
    const bool haveTimelines = base.activity() && other.activity();
    if (!haveTimelines && (base.activity() || other.activity() ||
                           base.profile().transfers.empty() || other.profile().transfers.empty())) {
        return std::nullopt;
    }
    // The time between kernels is that of them all, whichever the filter picks.
    const Filter filter{.rank = options.filter.rank};
    const bool perStep =
        haveTimelines && !base.stepIndex().names.empty() && !other.stepIndex().names.empty();
    const std::array paces{paceOf(base, filter, perStep), paceOf(other, filter, perStep)};
    WallChange change{
        perStep,
        {paces[0].wallNs, paces[1].wallNs},
        {paces[0].idleNs, paces[1].idleNs},
        {paces[0].copiesNs, paces[1].copiesNs},
        std::max(thresholds::driftNs,
                 thresholds::standardErrors * std::hypot(paces[0].errorNs, paces[1].errorNs))};
    if (!known(change.wall.changePct())) {
        return std::nullopt;
    }
    if (std::abs(change.wall.changePct()) > options.thresholdPct) {
        findCause({&base, &other}, paces, filter, change);
    }
    return change;
}

} // namespace rafter
