#include "model/export/json/TimelineJson.h"

namespace rafter {
namespace {

Json stepJson(const Step& step) {
    return {{"name", step.name},
            {"host_ns", step.host.durationNs()},
            {"span_ns", step.gpu.durationNs()},
            {"wall_ns", step.wallNs},
            {"launches", step.launches},
            {"kernel_ns", step.kernelNs},
            {"idle_ns", step.idleNs},
            {"exposed_communication_ns", step.exposedCommunicationNs},
            {"outlier", step.isOutlier}};
}

Json idleJson(const Activity& activity) {
    constexpr std::size_t mostBlamed = 100;
    auto causes = Json::object();
    for (std::size_t cause = 0; cause < idleCauseCount; ++cause) {
        appendMember(causes, std::string(idleCauseId(static_cast<IdleCause>(cause))) + "_ns",
                     activity.byCauseNs[cause]);
    }
    return {{"host_late_ns", activity.hostLateNs},
            {"in_launch_ns", activity.inLaunchNs},
            {"queued_ns", activity.queuedNs},
            {"unknown_ns", activity.unknownNs},
            {"causes", std::move(causes)},
            {"blame",
             jsonArray(std::span(activity.blame).first(std::min(mostBlamed, activity.blame.size())),
                       [](const Blame& blame) {
                           return Json{{"name", blame.name},
                                       {"cause", idleCauseId(blame.cause)},
                                       {"duration_ns", blame.durationNs}};
                       })}};
}

Json rankJson(const RankTime& rank) {
    return {{"rank", rank.rank},
            {"span_ns", rank.time.spanNs},
            {"busy_ns", rank.time.busyNs},
            {"idle_ns", rank.time.idleNs()},
            {"compute_ns", rank.time.computeNs},
            {"communication_ns", rank.time.communicationNs},
            {"exposed_communication_ns", rank.time.exposedCommunicationNs},
            {"wait_ns", rank.waitNs},
            {"times_last", rank.timesLast}};
}

Json collectiveJson(const CollectiveTotal& total) {
    return {{"kind", total.kind},
            {"bytes", total.bytes},
            {"group_size", total.groupSize},
            {"count", total.count},
            {"transfer_ns", total.transferNs},
            {"wait_ns", total.waitNs},
            {"bus_bytes_per_s", total.busBytesPerS},
            {"all_members", total.hasAllMembers}};
}

} // namespace

void addTimeline(Json& object, const Run& run, const Overview& overview, const Scope& scope) {
    const auto& ranks = run.ranks();
    auto shown = ranks.all;
    std::erase_if(shown,
                  [&](const RankTime& rank) { return !scope.holds(run.profile(), rank.device); });
    object["activity_follows_filter"] = overview.activityFollowsFilter;
    object["step_ns"] = overview.steps.stepNs;
    object["steps"] = jsonArray(overview.steps.all, stepJson);
    object["idle"] = overview.activity ? idleJson(*overview.activity) : Json();
    object["exposed_communication_ns"] =
        overview.activity ? overview.activity->exposedCommunicationNs : missing;
    object["ranks"] = jsonArray(shown, rankJson);
    object["straggler"] = ranks.straggler ? Json(ranks.straggler->rank) : Json();
    object["straggler_note"] =
        textOrNull(ranks.straggler ? ranks.straggler->cause : ranks.whyNoStraggler);
    object["collectives"] = jsonArray(ranks.collectives, collectiveJson);
}

} // namespace rafter
