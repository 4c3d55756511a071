#pragma once

#include "model/profile/Profile.h"

#include <mutex>
#include <thread>

namespace rafter::recorder {

/// The NVTX ranges that are open on each thread, as nodes of one tree. Safe on any thread.
class RangeTracker {
public:
    /// Deeper ranges count as the one around them, so that a program that pushes in a loop and
    /// never pops still gives a file that can be opened.
    static constexpr std::size_t deepestLevel = 200;

    /// The default domain's name is empty; a range of another is called "domain:name" in the tree.
    /// Pushed ranges nest within their domain. Returns the depth that the range has on its thread.
    int push(std::string_view domain, std::string_view name);
    /// The name of the closed range; empty if none was open.
    std::optional<std::string> pop(std::string_view domain);

    /// A started range belongs to the thread that starts it, and any thread may end it.
    std::uint64_t start(std::string_view domain, std::string_view name);
    std::optional<std::string> end(std::uint64_t id);

    /// How many ranges this thread has open.
    int depth() const;

    /// The innermost range of this thread. A thread with none takes that of the thread whose ranges
    /// changed last, because PyTorch launches the backward pass from a thread of its own. A
    /// library's range is never taken, and itself lies inside the one that its thread would take.
    std::uint32_t current() const;

    /// The tree's nodes from `first` on.
    std::vector<Range> nodesFrom(std::size_t first) const;

    /// Hold it across fork(), so that the child does not inherit it locked.
    std::mutex& mutex() { return m_mutex; }

private:
    struct Open {
        std::string domain;
        std::uint64_t id = 0; ///< 0 for a pushed range.
        std::string name;
        std::uint32_t node = none;
    };
    struct Stack {
        std::vector<Open> ranges; ///< Never empty.
        std::uint64_t changed = 0;
    };
    using Stacks = std::unordered_map<std::thread::id, Stack>;

    int open(Open range);
    std::string close(Stacks::iterator thread, std::size_t index);
    std::uint32_t borrowed() const;
    /// Gives a range of a stack its node, below that of the range before it.
    void place(std::vector<Open>& ranges, std::size_t index);

    mutable std::mutex m_mutex;
    Stacks m_stacks;
    std::vector<Range> m_nodes;
    std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> m_children;
    std::uint64_t m_changes = 0;
};

} // namespace rafter::recorder
