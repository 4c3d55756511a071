#include "model/analysis/Overview.h"
#include "model/analysis/Wording.h"
#include "model/analysis/findings/RunRule.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

namespace rafter::rules {
namespace {

struct HostCopies {
    std::uint64_t count = 0;
    double durationNs = 0;
    double bytes = 0;
    double pageableNs = 0;
    double pinnedNs = 0;
    const Transfer* longest = nullptr;
};

HostCopies hostCopiesOf(const Profile& profile, const Scope& scope) {
    HostCopies copies;
    for (const auto& transfer : profile.transfers) {
        if (!transfer.crossesHost() || !known(transfer.durationNs) ||
            !isTransferIn(profile, transfer, scope)) {
            continue;
        }
        copies.count += transfer.count;
        copies.durationNs += transfer.durationNs;
        copies.bytes += transfer.bytes;
        copies.pageableNs += transfer.isPageable == true ? transfer.durationNs : 0;
        copies.pinnedNs += transfer.isPageable == false ? transfer.durationNs : 0;
        copies.longest =
            copies.longest == nullptr || transfer.durationNs > copies.longest->durationNs
                ? &transfer
                : copies.longest;
    }
    return copies;
}

} // namespace

std::optional<Finding> transfers(const RunSuspect& suspect) {
    const auto& profile = suspect.run.profile();
    const auto* activity = suspect.activity;
    const auto copies = suspect.isOfAllWork ? hostCopiesOf(profile, suspect.scope) : HostCopies();
    const double kernelNs =
        activity == nullptr ? suspect.run.durationNs().value_or(missing) : activity->computeNs;
    const double exposedNs =
        activity == nullptr ? copies.durationNs
                            : activity->exposedHostCopiesNs + activity->causedBy(IdleCause::Copy);
    if (copies.longest == nullptr ||
        !(100 * std::min(exposedNs, 2 * copies.durationNs) / kernelNs >=
          thresholds::transfersPct) ||
        kernelNs == 0) {
        return std::nullopt;
    }
    const auto rate = known(copies.bytes / copies.durationNs * 1e9);
    auto place = placeOf(profile.timeline, copies.longest->call);
    Finding finding{
        "transfers", "Host copies", exposedNs,
        fmt::format("{} between host and device {} {}{}, beside {} of kernels.",
                    copies.count == 1 ? "One copy" : fmt::format("{} copies", copies.count),
                    copies.count == 1 ? "takes" : "take", timeText(copies.durationNs),
                    rate ? " at " + formatQuantity(rate, Unit::BytesPerSecond) : "",
                    timeText(kernelNs))};
    if (activity != nullptr) {
        finding.evidence += fmt::format(" No kernel runs for {} because of {}.",
                                        timeText(exposedNs), copies.count == 1 ? "it" : "them");
        finding.where = Interval::lasting(copies.longest->startNs, copies.longest->durationNs);
    }
    finding.evidence += place.text.empty() ? "" : " The longest starts" + place.text + '.';
    finding.advice =
        2 * copies.pinnedNs > copies.durationNs
            ? "They are from pinned memory already. Start them earlier, on a stream of their own, "
              "so that kernels hide them, or keep the data on the GPU."
            : fmt::format(
                  "{}Keep data on the GPU between steps. Copy what must move from pinned memory, "
                  "in large pieces, on a stream of its own so that it overlaps the kernels.",
                  2 * copies.pageableNs > copies.durationNs
                      ? "Their memory on the host is pageable. "
                      : "");
    finding.observations = {{"copies_ns", copies.durationNs}, {"exposed_ns", exposedNs}};
    finding.file = std::move(place.file);
    finding.line = place.line;
    return finding;
}

std::optional<Finding> exposedCommunication(const RunSuspect& suspect) {
    const auto* activity = suspect.activity;
    if (activity == nullptr || activity->exposedCommunicationNs == 0) {
        return std::nullopt;
    }
    const auto& profile = suspect.run.profile();
    const auto& ranks = suspect.run.ranks();
    // What a straggler causes is that finding's.
    const double waitNs = ranks.straggler && suspect.scope == Scope() ? ranks.straggler->lostNs : 0;
    const double savingNs = activity->exposedCommunicationNs - waitNs;
    if (100 * savingNs < thresholds::idleFindingPct * activity->spanNs) {
        return std::nullopt;
    }
    Finding finding{
        "exposed_communication", "Exposed communication", savingNs,
        fmt::format("Communication runs for {}, and for {} of that no other kernel does. {}",
                    timeText(activity->communicationNs), timeText(activity->exposedCommunicationNs),
                    waitNs > 0 ? timeText(std::min(waitNs, activity->exposedCommunicationNs)) +
                                     " of it is waiting for the straggler."
                               : "That includes waiting for peers."),
        ranks.all.size() > 1
            ? "Start collectives earlier, so that computation hides them, or send fewer and larger "
              "messages in a smaller type."
            : "Open all ranks' traces as one folder, to tell transfer from waiting. Start "
              "collectives earlier, so that computation hides them."};
    finding.observations = {{"communication_ns", activity->communicationNs},
                            {"exposed_communication_ns", activity->exposedCommunicationNs}};
    for (const auto entry : suspect.entries) {
        const auto kernel = profile.launches.kernel[entry];
        if (profile.kernels[kernel].category != Category::Communication) {
            continue;
        }
        if (std::ranges::count(finding.kernels, kernel) == 0) {
            finding.kernels.push_back(kernel);
        }
        if (profile.timeOf(entry).durationNs() >
            (finding.where ? finding.where->durationNs() : 0)) {
            finding.where = profile.timeOf(entry);
        }
    }
    return finding;
}

std::optional<Finding> straggler(const RunSuspect& suspect) {
    if (suspect.activity == nullptr || suspect.scope != Scope() ||
        suspect.activity->communicationNs == 0 || !suspect.run.ranks().straggler) {
        return std::nullopt;
    }
    const auto& ranks = suspect.run.ranks();
    const auto& late = *ranks.straggler;
    auto place = placeOf(suspect.run.profile().timeline, late.slice);
    return Finding{
        .id = "straggler",
        .title = fmt::format("Straggler: rank {}", late.rank),
        .savingNs = std::min(late.lostNs, suspect.activity->exposedCommunicationNs),
        .evidence = fmt::format(
            "Rank {} comes last to {} of {} collectives, and the others wait {} for it in all. {}",
            late.rank, std::ranges::find(ranks.all, late.rank, &RankTime::rank)->timesLast,
            ranks.matched, timeText(late.lostNs), late.cause),
        .advice = fmt::format(
            "Look at that rank alone (--rank {}), and even out its work or remove its delay.",
            late.rank),
        .observations = {{"wait_ns", late.lostNs}},
        .file = std::move(place.file),
        .line = place.line,
        .where = late.where.isWhole() ? std::optional(late.where) : std::nullopt,
        .rank = late.rank};
}

} // namespace rafter::rules
