#include "model/analysis/timeline/IdleLedger.h"

#include "model/analysis/metrics/Thresholds.h"

#include <algorithm>

namespace rafter {
namespace {

constexpr double listedGapNs = 10'000;
/// A copy this small fetches a value, not data.
constexpr double valueBytes = 1024;

} // namespace

double IdleLedger::shownNs(Interval time) const {
    return static_cast<double>(std::max<std::int64_t>(
        0, std::min(time.endNs, m_shown.endNs) - std::max(time.startNs, m_shown.startNs)));
}

const Transfer* IdleLedger::hostCopy(const WorkItem& item) const {
    return item.kind == WorkItem::Kind::Transfer && m_profile.transfers[item.index].crossesHost()
               ? &m_profile.transfers[item.index]
               : nullptr;
}

/// The operator around a slice, or else the user's function. aten::item is known to people, and the
/// operator that it calls is not.
std::uint32_t IdleLedger::culprit(std::uint32_t slice) const {
    auto found = m_timeline.enclosing(slice, [](const SliceLabel& label) {
        return isOperator(label.kind) || label.kind == SliceKind::Frame;
    });
    if (found != none && m_timeline.label(found).name == "aten::_local_scalar_dense" &&
        m_timeline.operatorOf(m_timeline.slices.parent[found]) != none) {
        found = m_timeline.operatorOf(m_timeline.slices.parent[found]);
    }
    return found;
}

/// Gaps come in the order of time, so the answer is usually a few slices past the last one.
std::uint32_t IdleLedger::firstAfter(const Track& track, std::int64_t timeNs) {
    constexpr std::uint32_t near = 32;
    const auto& startNs = m_timeline.slices.startNs;
    auto& last = m_lastAfter[&track - m_timeline.tracks.data()];
    auto part = track;
    if (last > track.begin && startNs[last - 1] <= timeNs) {
        part.begin = last;
        part.end =
            track.end - last > near && startNs[last + near] > timeNs ? last + near : track.end;
    }
    return last = m_timeline.firstAfter(part, timeNs);
}

/// The steps of a loop have a name each, and are blamed together.
bool IdleLedger::isNumberedRange(std::uint32_t label) {
    auto& answer = m_isNumbered[label];
    if (!answer) {
        const auto& [kind, name, role] = m_timeline.labels[label];
        answer = kind == SliceKind::Step || (kind <= SliceKind::Range && isNamedLikeStep(name));
    }
    return *answer;
}

/// The tracks to ask, in order: a thread that has nothing open is waiting for the main one.
void IdleLedger::findOpenTracks(const Track& track, Interval time) {
    m_openTracks.clear();
    const std::array threads{track.thread, m_marks.mainThread(track.process)};
    for (const auto thread : std::span(threads).first(threads[0] == threads[1] ? 1 : 2)) {
        for (const auto kind : {TrackKind::Thread, TrackKind::Ranges}) {
            if (const auto* whole = m_timeline.findTrack(kind, thread)) {
                auto& part = m_openTracks.emplace_back(*whole);
                part.end = firstAfter(*whole, time.startNs);
                part.begin = part.end > whole->begin ? part.end - 1 : part.end;
                while (part.end < whole->end && m_timeline.slices.startNs[part.end] < time.endNs) {
                    ++part.end;
                }
            }
        }
    }
}

std::uint32_t IdleLedger::culpritAt(std::int64_t timeNs) const {
    for (const auto& track : m_openTracks) {
        const auto innermost = m_timeline.innermostAt(track, timeNs);
        if (const auto slice = track.holdsRanges() ? innermost : culprit(innermost);
            slice != none) {
            return slice;
        }
    }
    return none;
}

IdleLedger::Reason IdleLedger::reasonFor(const WorkItem& before, const WorkItem& next,
                                         std::uint32_t call, std::uint16_t process) const {
    const auto callTime = m_timeline.time(call);
    const auto lateNs = static_cast<double>(callTime.startNs - before.endNs);
    const auto* lastCopy = hostCopy(before);
    const auto* nextCopy = hostCopy(next);
    const bool fetchedData = lastCopy != nullptr && lastCopy->kind == TransferKind::DeviceToHost &&
                             lastCopy->bytes > valueBytes;
    // The host was making the data that it then sends, unless that is what it had just fetched.
    if (lateNs > thresholds::inputGapNs && nextCopy != nullptr &&
        nextCopy->kind == TransferKind::HostToDevice && nextCopy->bytes > valueBytes &&
        !fetchedData) {
        return {IdleCause::Input};
    }
    auto sync = m_marks.syncEndingIn(process, {before.startNs, callTime.startNs});
    // A copy to pageable memory waits for the GPU, even if it is called asynchronous.
    if (sync == none && lastCopy != nullptr && lastCopy->kind == TransferKind::DeviceToHost &&
        lastCopy->isPageable == true) {
        sync = lastCopy->call;
    }
    if (sync != none) {
        const bool forUpload = lastCopy != nullptr &&
                               lastCopy->kind == TransferKind::HostToDevice &&
                               lastCopy->bytes > valueBytes;
        const auto op = m_timeline.operatorOf(sync);
        return {forUpload ? IdleCause::Copy : IdleCause::Sync, op == none ? sync : culprit(op)};
    }
    // Fetching a value is part of waiting for it.
    if (nextCopy != nullptr && nextCopy->kind == TransferKind::DeviceToHost &&
        nextCopy->bytes <= valueBytes && lateNs <= thresholds::launchGapNs) {
        const auto later = m_marks.syncEndingIn(
            process,
            {callTime.startNs, next.endNs + static_cast<std::int64_t>(thresholds::launchGapNs)});
        if (later != none) {
            return {IdleCause::Sync, m_timeline.operatorOf(call) == none ? later : culprit(call)};
        }
    }
    return {lateNs > thresholds::launchGapNs ? IdleCause::HostCode : IdleCause::Launching};
}

void IdleLedger::book(Interval time, Reason reason) {
    const double durationNs = shownNs(time);
    if (durationNs <= 0) {
        return;
    }
    const Gap gap{{std::max(time.startNs, m_shown.startNs), std::min(time.endNs, m_shown.endNs)},
                  m_device,
                  reason.cause,
                  reason.slice};
    m_activity.byCauseNs[static_cast<std::size_t>(reason.cause)] += durationNs;
    auto& gaps = m_activity.gaps;
    if (!gaps.empty() && gaps.back().time.endNs == gap.time.startNs &&
        gaps.back().device == m_device && gaps.back().cause == gap.cause) {
        gaps.back().slice =
            durationNs > gaps.back().time.durationNs() ? gap.slice : gaps.back().slice;
        gaps.back().time.endNs = gap.time.endNs;
    } else if (durationNs >= listedGapNs) {
        gaps.push_back(gap);
    }
    if (reason.cause == IdleCause::Queued || reason.cause >= IdleCause::Unrecorded) {
        return;
    }
    const auto* label = reason.slice == none ? nullptr : &m_timeline.label(reason.slice);
    const bool isNumbered =
        label != nullptr && isNumberedRange(m_timeline.slices.label[reason.slice]);
    const auto key = label == nullptr ? none
                     : isNumbered     ? none - 1
                                      : m_timeline.slices.label[reason.slice];
    const auto index = m_blamed.number(pairKey(static_cast<std::uint32_t>(reason.cause), key));
    if (index == m_activity.blame.size()) {
        m_activity.blame.push_back({.name = label == nullptr ? "(no host event)"
                                            : isNumbered     ? "the step's own code"
                                                             : label->name,
                                    .cause = reason.cause,
                                    .longest = gap});
    }
    auto& blame = m_activity.blame[index];
    blame.durationNs += durationNs;
    ++blame.count;
    blame.longest = durationNs > blame.longest.time.durationNs() ? gap : blame.longest;
}

/// Shares the time among the host events that were innermost in it.
void IdleLedger::bookHostTime(Interval time, Reason reason, std::uint32_t call) {
    if (reason.slice != none || time.durationNs() < listedGapNs) {
        book(time, {reason.cause, reason.slice != none ? reason.slice : culprit(call)});
        return;
    }
    findOpenTracks(m_timeline.trackOf(call), time);
    const auto& slices = m_timeline.slices;
    m_cuts = {time.startNs, time.endNs};
    for (const auto& track : m_openTracks) {
        for (auto slice = m_timeline.innermostAt(track, time.startNs); slice != none;
             slice = slices.parent[slice]) {
            if (slices.endNs[slice] < time.endNs) {
                m_cuts.push_back(slices.endNs[slice]);
            }
        }
        for (auto slice = m_timeline.firstAfter(track, time.startNs); slice < track.end; ++slice) {
            if (track.holdsRanges() || culprit(slice) == slice) {
                m_cuts.push_back(slices.startNs[slice]);
                m_cuts.push_back(std::min(slices.endNs[slice], time.endNs));
            }
        }
    }
    std::ranges::sort(m_cuts);
    for (std::size_t cut = 1; cut < m_cuts.size(); ++cut) {
        if (const Interval piece{std::max(m_cuts[cut - 1], time.startNs), m_cuts[cut]};
            shownNs(piece) > 0) {
            book(piece, {reason.cause, culpritAt(piece.middleNs())});
        }
    }
}

void IdleLedger::addGap(std::uint16_t device, const WorkItem& before, const WorkItem& next,
                        Interval shown, bool isHeldUp) {
    m_device = device;
    m_shown = shown;
    const Interval gap{before.endNs, next.startNs};
    const bool isShort = gap.durationNs() <= thresholds::launchGapNs;
    const auto call = next.call(m_profile);
    if (call == none) {
        m_activity.unknownNs += shown.durationNs();
        m_activity.shortGapsNs += isShort && m_timeline.empty() ? shown.durationNs() : 0;
        book(gap, {IdleCause::Unknown});
        return;
    }
    const auto clamped = [&](std::int64_t timeNs) {
        return std::clamp(timeNs, gap.startNs, gap.endNs);
    };
    const Interval late{gap.startNs, clamped(m_timeline.slices.startNs[call])};
    const Interval inLaunch{late.endNs, clamped(m_timeline.slices.endNs[call])};
    const Interval queued{inLaunch.endNs, gap.endNs};
    m_activity.hostLateNs += shownNs(late);
    m_activity.inLaunchNs += shownNs(inLaunch);
    m_activity.queuedNs += shownNs(queued);

    if (isHeldUp) {
        book(gap, {IdleCause::Unrecorded});
        return;
    }
    const double launchingBeforeNs = m_activity.causedBy(IdleCause::Launching);
    Reason reason{IdleCause::Launching};
    if (inLaunch.endNs > gap.startNs) {
        const auto process = m_timeline.trackOf(call).process;
        reason = reasonFor(before, next, call, process);
        auto fromNs = gap.startNs;
        for (const auto& mark : m_marks.during(process, late)) {
            bookHostTime({fromNs, std::max(fromNs, mark.time.startNs)}, reason, call);
            const Interval marked{std::max(fromNs, mark.time.startNs),
                                  std::min(mark.time.endNs, late.endNs)};
            book(marked, {mark.cause, mark.slice});
            fromNs = marked.endNs;
        }
        bookHostTime({fromNs, late.endNs}, reason, call);
        const bool copies = hostCopy(next) != nullptr && reason.cause != IdleCause::Sync;
        book(inLaunch, reason.cause == IdleCause::Sync
                           ? reason
                           : Reason{copies ? IdleCause::Copy : IdleCause::Launching,
                                    culprit(call) == none ? call : culprit(call)});
    }
    book(queued, {queued.endNs - queued.startNs > longestQueueNs ? IdleCause::Unrecorded
                                                                 : IdleCause::Queued});
    if (isShort && reason.cause == IdleCause::Launching &&
        m_timeline.label(call).role != CallRole::GraphLaunch) {
        m_activity.shortGapsNs +=
            m_activity.causedBy(IdleCause::Launching) - launchingBeforeNs + shownNs(queued);
    }
}

} // namespace rafter
