#pragma once

#include "model/profile/Profile.h"

#include <mutex>
#include <thread>

namespace rafter::recorder {

/// Numbers the threads in the order in which they first ask.
std::uint64_t threadNumber();

struct OpenRange {
    std::uint64_t id = 0;
    SliceKind kind = SliceKind::Range;
    std::string domain; ///< Empty for the default one.
    std::string name;
    /// The name; or "domain:name", where a range of another domain has had that name before.
    std::string label;
    std::uint64_t thread = 0;
    std::int64_t startNs = 0;
    std::uint32_t node = none;
};

/// The NVTX ranges that are open on each thread, as nodes of one tree. Safe on any thread.
class RangeTracker {
public:
    /// Deeper ranges count as the one around them, so that a program that pushes in a loop and
    /// never pops still gives a file that can be opened.
    static constexpr std::size_t deepestLevel = 200;

    /// Pushed ranges nest within their domain.
    OpenRange push(std::string_view domain, std::string_view name, std::int64_t nowNs = 0);

    /// Empty if none was open.
    std::optional<OpenRange> pop(std::string_view domain);

    /// A started range belongs to the thread that starts it, and any thread may end it.
    OpenRange start(std::string_view domain, std::string_view name, std::int64_t nowNs = 0);
    std::optional<OpenRange> end(std::uint64_t id);

    /// Of all threads.
    std::vector<OpenRange> allOpen() const;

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
    struct Stack {
        std::vector<OpenRange> ranges; ///< Never empty.
        std::uint64_t changed = 0;
    };
    using Stacks = std::unordered_map<std::thread::id, Stack>;

    OpenRange open(SliceKind kind, std::string_view domain, std::string_view name,
                   std::int64_t nowNs);
    OpenRange close(Stacks::iterator thread, std::size_t index);
    std::uint32_t borrowed() const;
    /// Gives a range of a stack its node, below that of the range before it.
    void place(std::vector<OpenRange>& ranges, std::size_t index);

    mutable std::mutex m_mutex;
    Stacks m_stacks;
    std::vector<Range> m_nodes;
    std::map<std::string, std::string, std::less<>> m_firstDomainOfName;
    std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> m_children;
    std::uint64_t m_changes = 0;
};

} // namespace rafter::recorder
