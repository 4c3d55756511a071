#pragma once

#include "model/base/Interval.h"
#include "model/profile/timeline/CallRole.h"
#include "model/profile/timeline/SliceDetail.h"

namespace rafter {

/// Ranges have tracks of their own, because one may begin in one function and end in another.
enum class TrackKind : std::uint8_t {
    SharedRanges, ///< A process's start/end ranges, which hold for all its threads and may overlap.
    Ranges,       ///< A thread's pushed ranges and annotations.
    Thread,       ///< Python frames, modules, operators and API calls.
    Profiler,     ///< The profiler's own work.
};

/// A row of the host's side. A stream needs no track: its work is in the launches and transfers.
struct Track {
    TrackKind kind = TrackKind::Thread;
    std::uint16_t process = 0;
    /// 0 for the first thread seen in any process, and so on; never a thread id. `none` for shared
    /// ranges.
    std::uint32_t thread = none;
    /// Its slices are those from `begin` up to `end`.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    bool holdsRanges() const { return kind <= TrackKind::Ranges; }
};

/// From the outside in. The numbers are stored.
enum class SliceKind : std::uint8_t {
    Step, ///< A range that the source itself calls a step.
    SharedRange,
    Range,
    LibraryRange, ///< One that a library pushed, which says nothing of other threads' work.
    Frame,        ///< A Python function of the user's: "train.py(12): step". Never with its folder.
    LibraryFrame, ///< One of PyTorch, Triton or Python itself.
    Module,       ///< "Linear_7": the class, and which of its instances.
    Backward,     ///< An operator that computes the gradients of a forward one.
    Operator,
    Call,
    Overhead,
};

constexpr bool isOperator(SliceKind kind) {
    return kind == SliceKind::Operator || kind == SliceKind::Backward;
}

/// Whether an NVTX domain is that of a library. People name domains too, but seldom after one.
bool isLibraryDomain(std::string_view domain);

/// What the slices of one name share.
struct SliceLabel {
    SliceKind kind = SliceKind::Range;
    std::string name;
    CallRole role = CallRole::Bookkeeping; ///< Follows from the name of a call.
};

/// Slices by column: track by track, and within a track by start, the outer one first.
struct SliceTable {
    std::vector<std::int64_t> startNs;
    std::vector<std::int64_t> endNs;
    std::vector<std::uint32_t> label;
    /// An earlier slice of the same track, or `none`. Where a source gives a thread's calls another
    /// id than its operators, a call's parent is on the operators' track.
    std::vector<std::uint32_t> parent;
    /// Of a Backward, its forward operator. Of a SharedRange, the thread that started it. Otherwise
    /// an index into Timeline::details. May be `none`.
    std::vector<std::uint32_t> link;

    std::uint32_t size() const { return static_cast<std::uint32_t>(label.size()); }
};

/// A graph launch that was traced as a whole, without its kernels.
struct GraphRun {
    Interval time;
    std::uint16_t device = 0;
    std::uint32_t stream = none;
    std::uint32_t call = none;
};

struct LaunchDetail {
    std::uint32_t launch = none;
    std::uint32_t detail = none;
};

/// What the host did and when, on the launches' clock. Made by a TimelineBuilder.
struct Timeline {
    std::vector<Track> tracks; ///< By kind, so the slices of ranges come first.
    std::vector<SliceLabel> labels;
    std::vector<SliceDetail> details;
    SliceTable slices;
    /// Past the last slice. A range that was never closed ends here.
    std::int64_t endNs = noTime;
    std::vector<GraphRun> graphRuns;
    std::vector<LaunchDetail> launchDetails; ///< By launch.

    bool empty() const { return tracks.empty(); }
    const SliceLabel& label(std::uint32_t slice) const { return labels[slices.label[slice]]; }
    Interval time(std::uint32_t slice) const {
        return {slices.startNs[slice], slices.endNs[slice]};
    }
    bool isClosed(std::uint32_t slice) const { return slices.endNs[slice] < endNs; }
    /// Null if it has none.
    const SliceDetail* detail(std::uint32_t slice) const;

    /// The HostEvent::key with which a TimelineBuilder ties the slice as it is tied now. A call's
    /// is its index plus one.
    std::uint32_t keyOf(std::uint32_t slice) const {
        const auto kind = label(slice).kind;
        return kind == SliceKind::Backward                              ? slices.link[slice] + 1U
               : kind == SliceKind::Call || kind == SliceKind::Operator ? slice + 1U
                                                                        : 0;
    }

    const Track& trackOf(std::uint32_t slice) const;
    /// Null if the thread has no such track.
    const Track* findTrack(TrackKind kind, std::uint32_t thread) const;

    /// The first slice of the track that starts after `timeNs`, or the track's `end`.
    std::uint32_t firstAfter(const Track& track, std::int64_t timeNs) const;

    /// The innermost slice of the track that is open at `timeNs`, or `none`.
    std::uint32_t innermostAt(const Track& track, std::int64_t timeNs) const;

    /// The first of `slice` and the slices around it whose label passes `test`, or `none`.
    template <typename Test>
    std::uint32_t enclosing(std::uint32_t slice, const Test& test) const {
        while (slice != none && !test(label(slice))) {
            slice = slices.parent[slice];
        }
        return slice;
    }

    std::uint32_t operatorOf(std::uint32_t slice) const {
        return enclosing(slice, [](const SliceLabel& around) { return isOperator(around.kind); });
    }

    /// The innermost slice of this kind around `slice`. Backward work has no frames and modules of
    /// its own, so it gets those of its forward operator.
    std::uint32_t origin(std::uint32_t slice, SliceKind kind) const;
};

/// A name without its digits, which is the same for "request 7" and "request 12".
std::string withoutDigits(std::string name);

/// Whether a range's name says that it is one round of a training or serving loop.
bool isNamedLikeStep(std::string_view name);

} // namespace rafter
