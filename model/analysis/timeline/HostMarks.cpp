#include "model/analysis/timeline/HostMarks.h"

#include "model/base/Ascii.h"
#include "model/profile/names/NameWords.h"

#include <algorithm>
#include <set>

namespace rafter {
namespace {

bool loadsData(const SliceLabel& label) {
    const std::string_view name = label.name;
    if (label.kind == SliceKind::Frame || label.kind == SliceKind::LibraryFrame) {
        const auto function = name.substr(name.rfind(' ') + 1);
        if (name.starts_with("dataloader.py") && function == "__next__") {
            return true;
        }
        const NameWords words(function);
        return label.kind == SliceKind::Frame &&
               (words.hasAny("collate") ||
                (words.hasAny("=next =get =load =read =fetch =make =sample") &&
                 words.hasAny("=batch =batches =data =sample =samples")) ||
                (text::isOneOf(function, {"__next__", "__getitem__", "__iter__"}) &&
                 NameWords(name.substr(0, name.find('('))).hasAny("data loader")));
    }
    const NameWords words(withoutDigits(label.name));
    return label.kind <= SliceKind::Range &&
           (text::holds(name, "DataLoader") ||
            words.hasAny("dataload data_load next_batch get_batch load_batch") ||
            text::isOneOf(name, {"data", "load", "input"}) ||
            (words.hasAny("=data =batch") && words.hasAny("=load =loading =fetch =next =read")));
}

std::optional<IdleCause> causeOf(const SliceLabel& label) {
    const std::string_view name = label.name;
    if (label.role == CallRole::Allocate || label.role == CallRole::Free) {
        return IdleCause::Allocator;
    }
    if (label.kind == SliceKind::Overhead && !text::holds(name, "Loading")) {
        return text::holds(name, "Command Buffer") ? std::nullopt
                                                   : std::optional(IdleCause::Profiler);
    }
    if (text::holds(name, "dynamo_timed") || name.starts_with("_compile.") ||
        name.ends_with(": compile_inner") || name.starts_with("cuModuleLoad") ||
        name.starts_with("cuLibraryLoad")) {
        return IdleCause::Compiler;
    }
    if (name.starts_with("gloo:")) {
        return IdleCause::HostCollective;
    }
    return loadsData(label) ? std::optional(IdleCause::Input) : std::nullopt;
}

/// A mark that holds much GPU work is no wait, whatever its name.
bool launchesMuch(const Timeline& timeline, const Track& track, std::uint32_t slice) {
    constexpr int mostLaunches = 20;
    const auto* calls = timeline.findTrack(TrackKind::Thread, track.thread);
    int launches = 0;
    for (auto call = calls == nullptr ? 0
                                      : timeline.firstAfter(*calls, timeline.slices.startNs[slice]);
         calls != nullptr && call < calls->end &&
         timeline.slices.startNs[call] < timeline.slices.endNs[slice] && launches <= mostLaunches;
         ++call) {
        launches += timeline.label(call).role == CallRole::Launch ? 1 : 0;
    }
    return launches > mostLaunches;
}

} // namespace

HostMarks::HostMarks(const Profile& profile) {
    const auto& timeline = profile.timeline;
    std::vector<std::optional<IdleCause>> causes(timeline.labels.size());
    std::ranges::transform(timeline.labels, causes.begin(), causeOf);
    std::set<std::uint32_t> launching;
    for (const auto& track : timeline.tracks) {
        m_processes.resize(std::max<std::size_t>(m_processes.size(), track.process + 1U));
        if (std::any_of(timeline.slices.label.begin() + track.begin,
                        timeline.slices.label.begin() + track.end, [&](std::uint32_t label) {
                            return timeline.labels[label].role <= CallRole::BlockingCopy;
                        })) {
            launching.insert(track.thread);
        }
    }
    for (const auto& track : timeline.tracks) {
        auto& process = m_processes[track.process];
        const bool launches = launching.contains(track.thread);
        std::size_t ownEvents = 0;
        for (auto slice = track.begin; slice < track.end; ++slice) {
            const auto& label = timeline.label(slice);
            const auto cause = causes[timeline.slices.label[slice]];
            ownEvents += label.kind <= SliceKind::Frame ? 1 : 0;
            if (cause &&
                (launches || cause == IdleCause::HostCollective || cause == IdleCause::Profiler) &&
                (cause != IdleCause::Input || !launchesMuch(timeline, track, slice))) {
                process.marks.push_back({timeline.time(slice), slice, *cause});
            } else if (launches && (label.role == CallRole::Synchronize ||
                                    label.role == CallRole::BlockingCopy)) {
                process.syncEnds.emplace_back(timeline.slices.endNs[slice], slice);
            }
        }
        if (launches && ownEvents > process.mainEvents) {
            process.mainEvents = ownEvents;
            process.mainThread = track.thread;
        }
    }
    for (auto& process : m_processes) {
        std::ranges::sort(process.syncEnds);
        std::ranges::sort(process.marks, {}, [](const Mark& mark) {
            return std::pair(mark.time.startNs, -mark.time.endNs);
        });
        auto reachedNs = noTime;
        for (auto& mark : process.marks) {
            mark.time.startNs = std::max(mark.time.startNs, reachedNs);
            reachedNs = std::max(reachedNs, mark.time.endNs);
        }
        std::erase_if(process.marks,
                      [](const Mark& mark) { return mark.time.endNs <= mark.time.startNs; });
    }
}

std::span<const HostMarks::Mark> HostMarks::during(std::uint16_t process, Interval time) const {
    const auto& marks = of(process).marks;
    const auto first = std::ranges::upper_bound(marks, time.startNs, {},
                                                [](const Mark& mark) { return mark.time.endNs; });
    return {first, std::find_if(first, marks.end(),
                                [&](const Mark& mark) { return mark.time.startNs >= time.endNs; })};
}

std::uint32_t HostMarks::syncEndingIn(std::uint16_t process, Interval time) const {
    const auto& ends = of(process).syncEnds;
    const auto after = std::ranges::upper_bound(ends, std::pair(time.endNs, none));
    return after == ends.begin() || std::prev(after)->first < time.startNs
               ? none
               : std::prev(after)->second;
}

} // namespace rafter
