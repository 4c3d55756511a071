#pragma once

#include "model/base/NameTable.h"
#include "model/base/Numbering.h"
#include "model/profile/timeline/Timeline.h"

#include <deque>
#include <map>
#include <memory>

namespace rafter {

inline constexpr std::uint64_t noKey = 0;

/// One slice as a source gives it.
struct HostEvent {
    std::uint32_t thread = 0; ///< From TimelineBuilder::thread().
    std::uint32_t label = 0;  ///< From TimelineBuilder::label().
    Interval time;            ///< A range with no end stays open to the end of the trace.
    /// Of a call, the number that its GPU work carries too. Of an Operator and its Backward, the
    /// number that they share. Each process counts by itself.
    std::uint64_t key = noKey;
    std::uint32_t detail = none;
};

/// Makes a Timeline from events that come in any order.
class TimelineBuilder {
public:
    /// Slices that lie deeper get no children.
    static constexpr std::size_t deepest = 1000;

    /// The number of the thread that the source calls `sourceId`.
    std::uint32_t thread(std::uint16_t process, std::uint64_t sourceId);
    std::uint32_t label(SliceKind kind, std::string_view name);
    /// For the tables that need no building: details, graph runs.
    Timeline& timeline() { return m_timeline; }

    /// Leaves out an event with no usable time.
    void add(const HostEvent& event);

    /// For a source whose process ids turn out to be labels.
    void mergeProcesses();

    /// Orders the slices and nests them. False if ranges or operators lie deeper than `deepest`.
    bool build();

    /// After build(): the call with this key, or `none`. Of calls that share one, as in traces that
    /// were joined together, the last before `startNs`.
    std::uint32_t findCall(std::uint16_t process, std::uint64_t key, std::int64_t startNs);

private:
    struct Pending {
        std::int64_t startNs;
        std::int64_t endNs;
        std::uint64_t key;
        std::uint32_t label;
        std::uint32_t link;
    };
    /// Grows without copying. Most threads have tracks of one kind only, and even an empty deque
    /// takes memory.
    using Pendings = std::unique_ptr<std::deque<Pending>>;
    struct Keyed {
        std::uint64_t key; ///< With the process in its high bits.
        std::uint32_t slice;
    };

    bool addTrack(Track track, Pendings events);
    bool canHold(const Pending& outer, const Pending& inner) const;
    // These two run side by side.
    SliceTable withColumns(SliceTable slices, const std::deque<Pending>& events) const;
    bool addParentsAndKeys(const Track& track, const std::deque<Pending>& events,
                           std::vector<std::uint32_t>& parents);
    void adoptOrphanCalls();
    void sortByKey(std::vector<Keyed>& keyed) const;
    std::uint32_t find(const std::vector<Keyed>& keyed, std::uint64_t key, std::int64_t timeNs);

    Timeline m_timeline;
    Numbering m_sourceThreads;
    Numbering m_threads;
    std::vector<std::uint16_t> m_processOfThread;
    NameTable m_names;
    Numbering m_labels;
    std::vector<std::array<Pendings, 4>> m_pending; ///< By thread and TrackKind.
    std::size_t m_count = 0;
    std::vector<Keyed> m_calls;
    std::vector<Keyed> m_forwards;
    std::vector<Keyed> m_backwards;
    std::size_t m_lastFound = 0;
};

} // namespace rafter
