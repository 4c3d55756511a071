#include "model/profile/RangeAttribution.h"

#include "model/base/Numbering.h"

#include <algorithm>
#include <map>

namespace rafter {
namespace {

/// Says which ranges hold for a thread at any time.
class OpenRanges {
public:
    explicit OpenRanges(const Profile& profile) : m_timeline(profile.timeline) {
        for (const auto& track : m_timeline.tracks) {
            if (track.thread != none && track.thread >= m_threads.size()) {
                m_threads.resize(track.thread + 1);
            }
            describe(track);
        }
        for (const auto call : profile.launches.call) {
            if (call != none) {
                ++m_threads[m_timeline.trackOf(call).thread].launches;
            }
        }
        chooseLenders();
    }

    /// The ranges, outermost first. `valid` is narrowed to the time for which the answer holds.
    void find(std::uint32_t thread, std::uint16_t process, std::int64_t timeNs,
              std::vector<std::uint32_t>& open, Interval& valid) {
        open.clear();
        const auto& own = m_threads[thread];
        append(own.turns, timeNs, open, valid);
        const auto outermost =
            std::find_if(open.rbegin(), open.rend(), [this](auto slice) { return isUsers(slice); });
        const auto outer = outermost == open.rend() || own.runsBackward ? none : *outermost;
        const auto ownCount = std::ssize(open);
        for (const auto lender : m_processes[process].lenders) {
            // A thread that launches nothing, such as a data loader's, says little of the work.
            if (lender == thread ||
                (own.hasUserRanges && !own.runsBackward && m_threads[lender].launches == 0)) {
                continue;
            }
            append(m_threads[lender].turns, timeNs, open, valid);
            open.erase(std::remove_if(open.begin() + ownCount, open.end(),
                                      [&](auto slice) { return !canLend(slice, outer); }),
                       open.end());
            if (std::ssize(open) > ownCount) {
                break;
            }
        }
        append(m_processes[process].turns, timeNs, open, valid);
        std::ranges::sort(open, {}, [this](std::uint32_t slice) {
            return std::tuple(m_timeline.slices.startNs[slice], -m_timeline.slices.endNs[slice],
                              slice);
        });
    }

private:
    /// From this time on, this slice is a track's innermost.
    struct Turn {
        std::int64_t timeNs;
        std::uint32_t slice;
    };
    struct OfThread {
        std::uint16_t process = 0;
        std::vector<Turn> turns;
        std::uint64_t launches = 0;
        bool hasUserRanges = false;
        bool runsBackward = false;
    };
    struct OfProcess {
        std::vector<Turn> turns;
        std::vector<std::uint32_t> lenders;
    };

    bool isUsers(std::uint32_t slice) const {
        return m_timeline.label(slice).kind != SliceKind::LibraryRange;
    }

    /// A thread with a range of its own, `outer`, works by itself, but still within a step.
    bool canLend(std::uint32_t slice, std::uint32_t outer) const {
        const auto& label = m_timeline.label(slice);
        return isUsers(slice) &&
               (outer == none ||
                (m_timeline.slices.startNs[slice] <= m_timeline.slices.startNs[outer] &&
                 (label.kind == SliceKind::Step || isNamedLikeStep(label.name)) &&
                 !isNamedLikeStep(m_timeline.label(outer).name)));
    }

    std::vector<Turn> turnsOf(const Track& track) const {
        const auto& endNs = m_timeline.slices.endNs;
        std::vector<Turn> turns;
        std::vector<std::uint32_t> open;
        const auto closeBefore = [&](std::int64_t timeNs) {
            while (!open.empty() && endNs[open.back()] < timeNs) {
                const auto fromNs = std::max(endNs[open.back()] + 1, turns.back().timeNs);
                open.pop_back();
                turns.push_back({fromNs, open.empty() ? none : open.back()});
            }
        };
        for (auto slice = track.begin; slice < track.end; ++slice) {
            closeBefore(m_timeline.slices.startNs[slice]);
            open.push_back(slice);
            turns.push_back({m_timeline.slices.startNs[slice], slice});
        }
        closeBefore(m_timeline.endNs + 1);
        return turns;
    }

    void describe(const Track& track) {
        if (track.kind == TrackKind::SharedRanges) {
            m_processes[track.process].turns = turnsOf(track);
            for (auto slice = track.begin; slice < track.end; ++slice) {
                m_threads.resize(
                    std::max<std::size_t>(m_threads.size(), m_timeline.slices.link[slice] + 1));
            }
            return;
        }
        auto& thread = m_threads[track.thread];
        thread.process = track.process;
        for (auto slice = track.begin; slice < track.end; ++slice) {
            thread.hasUserRanges |= track.holdsRanges() && isUsers(slice);
            thread.runsBackward |= m_timeline.label(slice).kind == SliceKind::Backward;
        }
        if (track.holdsRanges()) {
            thread.turns = turnsOf(track);
        }
    }

    /// The threads that launch most are the likeliest to be waiting for another.
    void chooseLenders() {
        constexpr std::size_t mostLenders = 3;
        for (std::uint32_t thread = 0; thread < m_threads.size(); ++thread) {
            if (m_threads[thread].hasUserRanges) {
                m_processes[m_threads[thread].process].lenders.push_back(thread);
            }
        }
        for (auto& [number, process] : m_processes) {
            std::ranges::stable_sort(process.lenders, std::greater(),
                                     [this](auto thread) { return m_threads[thread].launches; });
            process.lenders.resize(std::min(process.lenders.size(), mostLenders));
        }
    }

    void append(const std::vector<Turn>& turns, std::int64_t timeNs,
                std::vector<std::uint32_t>& open, Interval& valid) const {
        const auto next = std::ranges::upper_bound(turns, timeNs, {}, &Turn::timeNs);
        if (next != turns.end()) {
            valid.endNs = std::min(valid.endNs, next->timeNs - 1);
        }
        auto slice = next == turns.begin() ? none : std::prev(next)->slice;
        for (; slice != none; slice = m_timeline.slices.parent[slice]) {
            if (m_timeline.slices.endNs[slice] >= timeNs) {
                open.push_back(slice);
                valid.endNs = std::min(valid.endNs, m_timeline.slices.endNs[slice]);
            }
        }
    }

    const Timeline& m_timeline;
    std::vector<OfThread> m_threads;
    std::map<std::uint16_t, OfProcess> m_processes;
};

/// Folds the instances of ranges into a tree with one node for each path.
class RangeTree {
public:
    RangeTree(Profile& profile, std::uint32_t rangeSlices)
        : m_profile(profile), m_timeline(profile.timeline), m_open(profile),
          m_gpuTimes(rangeSlices) {}

    std::uint32_t place(std::uint32_t call, Interval gpuTime) {
        if (call == none) {
            return none;
        }
        const auto& track = m_timeline.trackOf(call);
        const auto timeNs = m_timeline.time(call).middleNs();
        if (track.thread != m_thread || timeNs < m_valid.startNs || timeNs > m_valid.endNs) {
            m_thread = track.thread;
            m_valid = {timeNs, Interval::furthestNs};
            m_open.find(m_thread, track.process, timeNs, m_slices, m_valid);
            m_range = rangeOf(nodeOf(m_slices));
        }
        for (std::size_t at = 0; at < m_slices.size() && gpuTime.isWhole(); ++at) {
            auto& time = m_gpuTimes[m_slices[at]];
            time = {time.hasStart() ? std::min(time.startNs, gpuTime.startNs) : gpuTime.startNs,
                    std::max(time.endNs, gpuTime.endNs)};
        }
        return m_range;
    }

    bool addTotals(std::uint64_t mostPathBytes) {
        for (std::uint32_t slice = 0; slice < m_gpuTimes.size() && m_pathBytes <= mostPathBytes;
             ++slice) {
            addInstance(slice);
        }
        if (m_pathBytes > mostPathBytes) {
            return false;
        }
        for (const auto& node : m_nodes) {
            if (node.instances > 0) {
                m_profile.rangeTotals.push_back(
                    {pathOf(node), node.instances, known(node.cpuNs), node.projectedNs});
            }
        }
        return true;
    }

private:
    struct Node {
        std::uint32_t parent;
        std::uint32_t label;
        std::uint64_t pathBytes;
        std::uint32_t range = none; ///< In the profile, once it holds GPU work.
        std::uint64_t instances = 0;
        double cpuNs = 0;
        std::optional<double> projectedNs;
    };

    void addInstance(std::uint32_t slice) {
        const auto& track = m_timeline.trackOf(slice);
        const auto& slices = m_timeline.slices;
        Interval unused;
        m_open.find(track.thread == none ? slices.link[slice] : track.thread, track.process,
                    slices.startNs[slice], m_slices, unused);
        // Its own track's ranges come from its parents, since others may start with it.
        std::erase_if(m_slices, [&](std::uint32_t other) {
            return (other >= track.begin && other < track.end) ||
                   slices.endNs[other] < slices.endNs[slice];
        });
        for (auto outer = slice; outer != none; outer = slices.parent[outer]) {
            m_slices.push_back(outer);
        }
        std::ranges::sort(m_slices, {}, [&](std::uint32_t other) {
            return std::tuple(other == slice, slices.startNs[other], -slices.endNs[other], other);
        });
        auto& node = m_nodes[nodeOf(m_slices)];
        ++node.instances;
        node.cpuNs += m_timeline.isClosed(slice) ? m_timeline.time(slice).durationNs() : missing;
        if (m_gpuTimes[slice].isWhole()) {
            node.projectedNs = node.projectedNs.value_or(0) + m_gpuTimes[slice].durationNs();
        }
    }

    std::uint32_t nodeOf(const std::vector<std::uint32_t>& slices) {
        auto node = none;
        for (const auto slice : slices) {
            const auto& name = m_timeline.label(slice).name;
            const auto child = m_children.number(pairKey(node, m_names.intern(name)));
            if (child == m_nodes.size()) {
                m_nodes.push_back({node, m_timeline.slices.label[slice],
                                   (node == none ? 0 : m_nodes[node].pathBytes + 1) + name.size()});
                m_pathBytes += m_nodes.back().pathBytes;
            }
            node = child;
        }
        return node;
    }

    std::uint32_t rangeOf(std::uint32_t node) {
        if (node != none && m_nodes[node].range == none) {
            const auto parent = rangeOf(m_nodes[node].parent);
            m_nodes[node].range = static_cast<std::uint32_t>(m_profile.ranges.size());
            m_profile.ranges.push_back({m_timeline.labels[m_nodes[node].label].name, parent});
        }
        return node == none ? none : m_nodes[node].range;
    }

    std::string pathOf(const Node& last) const {
        std::string path(last.pathBytes, '/');
        for (const auto* node = &last; node != nullptr;
             node = node->parent == none ? nullptr : &m_nodes[node->parent]) {
            const auto& name = m_timeline.labels[node->label].name;
            name.copy(path.data() + node->pathBytes - name.size(), name.size());
        }
        return path;
    }

    Profile& m_profile;
    const Timeline& m_timeline;
    OpenRanges m_open;
    std::vector<Interval> m_gpuTimes; ///< By slice.
    NameTable m_names;
    Numbering m_children;
    std::vector<Node> m_nodes;
    std::uint64_t m_pathBytes = 0;
    // The last answer, which nearly always holds for the next launch too.
    std::uint32_t m_thread = none;
    Interval m_valid;
    std::vector<std::uint32_t> m_slices;
    std::uint32_t m_range = none;
};

} // namespace

bool attributeRanges(Profile& profile, std::uint64_t mostPathBytes) {
    std::uint32_t rangeSlices = 0;
    for (const auto& track : profile.timeline.tracks) {
        rangeSlices = track.holdsRanges() ? track.end : rangeSlices;
    }
    if (rangeSlices == 0) {
        return true;
    }
    profile.ranges.clear();
    RangeTree tree(profile, rangeSlices);
    auto& launches = profile.launches;
    for (std::size_t entry = 0; entry < launches.size(); ++entry) {
        launches.range[entry] = tree.place(launches.call[entry], profile.timeOf(entry));
    }
    for (auto& transfer : profile.transfers) {
        transfer.range =
            tree.place(transfer.call, Interval::lasting(transfer.startNs, transfer.durationNs));
    }
    return tree.addTotals(mostPathBytes);
}

} // namespace rafter
