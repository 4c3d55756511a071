#include "model/profile/timeline/TimelineBuilder.h"

#include "model/base/SortMostlySorted.h"
#include "model/base/Utf8.h"

#include <future>

namespace rafter {
namespace {

constexpr std::int64_t unclosedNs = Interval::furthestNs + 1;

TrackKind trackFor(SliceKind kind) {
    return kind == SliceKind::SharedRange    ? TrackKind::SharedRanges
           : kind <= SliceKind::LibraryRange ? TrackKind::Ranges
           : kind == SliceKind::Overhead     ? TrackKind::Profiler
                                             : TrackKind::Thread;
}

std::uint64_t keyIn(std::uint16_t process, std::uint64_t key) {
    return std::uint64_t{process} << 48U | (key & ((1ULL << 48U) - 1));
}

} // namespace

std::uint32_t TimelineBuilder::thread(std::uint16_t process, std::uint64_t sourceId) {
    const auto number = m_threads.number(pairKey(process, m_sourceThreads.number(sourceId)));
    if (number == m_pending.size()) {
        m_pending.emplace_back();
        m_processOfThread.push_back(process);
    }
    return number;
}

std::uint32_t TimelineBuilder::label(SliceKind kind, std::string_view name) {
    const auto number =
        m_labels.number(pairKey(static_cast<std::uint32_t>(kind), m_names.intern(name)));
    if (number == m_timeline.labels.size()) {
        m_timeline.labels.push_back(
            {kind, printableUtf8(name),
             kind == SliceKind::Call ? callRoleOf(name) : CallRole::Bookkeeping});
    }
    return number;
}

[[gnu::flatten]] void TimelineBuilder::add(const HostEvent& event) {
    const auto track = trackFor(m_timeline.labels[event.label].kind);
    const auto& time = event.time;
    if (!time.isWhole() &&
        !(track <= TrackKind::Ranges && time.hasStart() && time.endNs == noTime)) {
        return;
    }
    m_timeline.endNs = std::max(m_timeline.endNs, std::max(time.startNs, time.endNs) + 1);
    auto& events = m_pending[event.thread][static_cast<std::size_t>(track)];
    if (!events) {
        events = std::make_unique<std::deque<Pending>>();
    }
    events->push_back({time.startNs, time.isWhole() ? time.endNs : unclosedNs, event.key,
                       event.label,
                       track == TrackKind::SharedRanges ? event.thread : event.detail});
    ++m_count;
}

void TimelineBuilder::mergeProcesses() {
    std::ranges::fill(m_processOfThread, 0);
}

bool TimelineBuilder::canHold(const Pending& outer, const Pending& inner) const {
    const auto outerEndNs = std::min(outer.endNs, m_timeline.endNs);
    const Interval time{inner.startNs, std::min(inner.endNs, m_timeline.endNs)};
    const auto& label = m_timeline.labels[inner.label];
    const auto& outerLabel = m_timeline.labels[outer.label];
    if (label.kind == SliceKind::SharedRange) {
        // "request 1" during "request 0" runs beside it.
        return time.endNs <= outerEndNs &&
               withoutDigits(label.name) != withoutDigits(outerLabel.name);
    }
    // The middle of a call lies in the right operator even when times are rounded to 1 us.
    return label.kind == SliceKind::Call && outerLabel.kind != SliceKind::Call
               ? time.middleNs() <= outerEndNs
               : time.startNs < outerEndNs;
}

[[gnu::flatten]] SliceTable TimelineBuilder::withColumns(SliceTable slices,
                                                         const std::deque<Pending>& events) const {
    for (const auto& event : events) {
        slices.startNs.push_back(event.startNs);
        slices.endNs.push_back(std::min(event.endNs, m_timeline.endNs));
        slices.label.push_back(event.label);
        slices.link.push_back(
            m_timeline.labels[event.label].kind == SliceKind::Backward ? none : event.link);
    }
    return slices;
}

[[gnu::flatten]] bool TimelineBuilder::addParentsAndKeys(const Track& track,
                                                         const std::deque<Pending>& events,
                                                         std::vector<std::uint32_t>& parents) {
    struct Open {
        const Pending* event;
        std::uint32_t slice;
    };
    bool fits = true;
    std::vector<Open> open;
    for (auto slice = track.begin; const auto& event : events) {
        const auto kind = m_timeline.labels[event.label].kind;
        while (!open.empty() && !canHold(*open.back().event, event)) {
            open.pop_back();
        }
        parents.push_back(open.empty() ? none : open.back().slice);
        if (open.size() < deepest) {
            open.push_back({&event, slice});
        } else {
            // Python may well recurse this deep.
            const auto outer = m_timeline.labels[open.back().event->label].kind;
            fits &= !track.holdsRanges() && !(isOperator(kind) && isOperator(outer));
        }
        if (event.key != noKey) {
            (kind == SliceKind::Call       ? m_calls
             : kind == SliceKind::Backward ? m_backwards
                                           : m_forwards)
                .push_back({keyIn(track.process, event.key), slice});
        }
        ++slice;
    }
    return fits;
}

bool TimelineBuilder::addTrack(Track track, Pendings events) {
    constexpr std::size_t worthAThread = 50'000;
    if (!events) {
        return true;
    }
    // Of slices that start together, the outer comes first.
    sortMostlySorted(*events, [this](const Pending& event) {
        return std::tuple(event.startNs, -event.endNs, m_timeline.labels[event.label].kind);
    });
    track.begin = m_timeline.slices.size();
    track.end = track.begin + static_cast<std::uint32_t>(events->size());
    m_timeline.tracks.push_back(track);
    // Each side takes its columns out of the table, where their sizes would share a cache line.
    auto parents = std::move(m_timeline.slices.parent);
    const auto policy = events->size() < worthAThread ? std::launch::deferred
                                                      : std::launch::async | std::launch::deferred;
    auto columns =
        std::async(policy, [&] { return withColumns(std::move(m_timeline.slices), *events); });
    const bool fits = addParentsAndKeys(track, *events, parents);
    m_timeline.slices = columns.get();
    m_timeline.slices.parent = std::move(parents);
    return fits;
}

/// Some versions of PyTorch give one thread different ids in operators and in API calls.
void TimelineBuilder::adoptOrphanCalls() {
    constexpr std::size_t mostCandidates = 4;
    auto& slices = m_timeline.slices;
    std::map<std::uint16_t, std::vector<const Track*>> withOperators;
    std::vector<const Track*> withCallsOnly;
    for (const auto& track : m_timeline.tracks) {
        if (track.kind == TrackKind::Thread) {
            const bool has =
                std::any_of(slices.label.begin() + track.begin, slices.label.begin() + track.end,
                            [this](std::uint32_t label) {
                                return m_timeline.labels[label].kind != SliceKind::Call;
                            });
            (has ? withOperators[track.process] : withCallsOnly).push_back(&track);
        }
    }
    for (auto& [process, tracks] : withOperators) {
        std::ranges::stable_sort(tracks, std::greater(),
                                 [](const Track* track) { return track->end - track->begin; });
        tracks.resize(std::min(tracks.size(), mostCandidates));
    }
    for (const auto* track : withCallsOnly) {
        for (const auto* other : withOperators[track->process]) {
            for (auto call = track->begin; call < track->end; ++call) {
                const auto op = m_timeline.operatorOf(
                    m_timeline.innermostAt(*other, m_timeline.time(call).middleNs()));
                auto& parent = slices.parent[call];
                if (op != none && (parent == none || slices.startNs[op] > slices.startNs[parent])) {
                    parent = op;
                }
            }
        }
    }
}

void TimelineBuilder::sortByKey(std::vector<Keyed>& keyed) const {
    sortMostlySorted(keyed, [this](const Keyed& entry) {
        return std::pair(entry.key, m_timeline.slices.startNs[entry.slice]);
    });
}

bool TimelineBuilder::build() {
    auto& slices = m_timeline.slices;
    [this](auto&... columns) {
        (columns.reserve(m_count), ...);
    }(slices.startNs, slices.endNs, slices.label, slices.parent, slices.link, m_calls);
    std::map<std::uint16_t, Pendings> shared;
    for (std::size_t thread = 0; thread < m_pending.size(); ++thread) {
        auto own = std::move(m_pending[thread][0]);
        if (auto& all = shared[m_processOfThread[thread]]; !all) {
            all = std::move(own);
        } else if (own) {
            all->insert(all->end(), own->begin(), own->end());
        }
    }
    bool fits = true;
    for (auto& [process, events] : shared) {
        fits &= addTrack({TrackKind::SharedRanges, process}, std::move(events));
    }
    for (const auto kind : {TrackKind::Ranges, TrackKind::Thread, TrackKind::Profiler}) {
        for (std::uint32_t thread = 0; thread < m_pending.size(); ++thread) {
            fits &= addTrack({kind, m_processOfThread[thread], thread},
                             std::move(m_pending[thread][static_cast<std::size_t>(kind)]));
        }
    }
    adoptOrphanCalls();
    sortByKey(m_calls);
    sortByKey(m_forwards);
    for (const auto& [key, slice] : m_backwards) {
        slices.link[slice] = find(m_forwards, key, slices.startNs[slice]);
    }
    return fits;
}

std::uint32_t TimelineBuilder::find(const std::vector<Keyed>& keyed, std::uint64_t key,
                                    std::int64_t timeNs) {
    // The first entry that is later than the wanted one; usually a step or two past the last found.
    const std::pair wanted{key, timeNs};
    const auto order = [this](const Keyed& entry) {
        return std::pair(entry.key, m_timeline.slices.startNs[entry.slice]);
    };
    auto low = keyed.begin();
    auto high = keyed.end();
    if (constexpr std::size_t near = 8; m_lastFound + near < keyed.size() &&
                                        order(keyed[m_lastFound]) <= wanted &&
                                        wanted < order(keyed[m_lastFound + near])) {
        low += static_cast<std::ptrdiff_t>(m_lastFound);
        high = low + near;
    }
    auto entry = std::ranges::upper_bound(low, high, wanted, {}, order);
    if (entry != keyed.begin() && std::prev(entry)->key == key) {
        --entry;
    }
    if (entry == keyed.end() || entry->key != key) {
        return none;
    }
    m_lastFound = static_cast<std::size_t>(entry - keyed.begin());
    return entry->slice;
}

std::uint32_t TimelineBuilder::findCall(std::uint16_t process, std::uint64_t key,
                                        std::int64_t startNs) {
    return key == noKey ? none : find(m_calls, keyIn(process, key), startNs);
}

} // namespace rafter
