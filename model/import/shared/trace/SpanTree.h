#pragma once

#include "model/base/Result.h"
#include "model/profile/NameTable.h"
#include "model/profile/Numbering.h"

#include <vector>

namespace rafter {

/// Named spans of time on threads, such as NVTX ranges, folded into a tree with one node per path.
/// Add every span, call startSweep(), and then ask what is open at times that never go back.
class SpanTree {
public:
    /// The end of a span that was never closed.
    static constexpr std::int64_t unclosed = std::numeric_limits<std::int64_t>::max();

    struct Node {
        std::uint32_t parent = none; ///< Always an earlier node.
        std::uint32_t name = none;
        std::uint64_t pathLength = 0;
        std::uint64_t instances = 0;
        double totalNs = 0; ///< `missing` if one of the instances was never closed.
    };

    struct OpenSpan {
        std::int64_t startNs = 0;
        std::int64_t endNs = 0;
        std::uint32_t node = none;
    };

    /// Threads are numbered from 0 without gaps.
    void add(std::uint32_t thread, std::string_view name, std::int64_t startNs, std::int64_t endNs);

    bool hasSpans(std::uint32_t thread) const {
        return thread < m_threads.size() && m_threads[thread].hasSpans;
    }

    void startSweep();

    /// Opens the spans that have started by `timeNs`. Fails if the tree grows past a limit.
    Result<void> advanceTo(std::int64_t timeNs);

    /// The innermost span that is open on `thread` at the sweep's time, or null.
    const OpenSpan* innermost(std::uint32_t thread);

    /// The threads on which a span is open at the sweep's time.
    const std::vector<std::uint32_t>& busyThreads();

    const std::vector<Node>& nodes() const { return m_nodes; }
    const std::string& name(std::uint32_t node) const { return m_names[m_nodes[node].name]; }

private:
    struct Span {
        std::int64_t startNs;
        std::int64_t endNs;
        std::uint32_t thread;
        std::uint32_t name;
    };

    struct Thread {
        std::vector<OpenSpan> open;
        std::int64_t firstEndNs = unclosed;
        bool hasSpans = false;
        bool listedAsBusy = false;
    };

    std::uint32_t child(std::uint32_t parent, std::uint32_t name);
    void closeEndedBy(Thread& thread, std::int64_t timeNs);

    NameTable m_names;
    std::vector<Span> m_spans;
    std::size_t m_nextSpan = 0;
    std::int64_t m_timeNs = 0;
    std::vector<Thread> m_threads;
    std::vector<std::uint32_t> m_busyThreads;
    std::vector<Node> m_nodes;
    std::uint64_t m_allPathsLength = 0;
    Numbering m_children; ///< The nodes, by parent and name.
};

} // namespace rafter
