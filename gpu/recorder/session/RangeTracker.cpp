#include "gpu/recorder/session/RangeTracker.h"

#include <algorithm>
#include <atomic>

namespace rafter::recorder {

std::uint64_t threadNumber() {
    static std::atomic<std::uint64_t> count = 0;
    static thread_local const std::uint64_t number = count++;
    return number;
}

OpenRange RangeTracker::push(std::string_view domain, std::string_view name, std::int64_t nowNs) {
    const std::scoped_lock lock(m_mutex);
    return open(isLibraryDomain(domain) ? SliceKind::LibraryRange : SliceKind::Range, domain, name,
                nowNs);
}

std::optional<OpenRange> RangeTracker::pop(std::string_view domain) {
    const std::scoped_lock lock(m_mutex);
    const auto thread = m_stacks.find(std::this_thread::get_id());
    if (thread == m_stacks.end()) {
        return std::nullopt;
    }
    const auto& ranges = thread->second.ranges;
    for (auto index = ranges.size(); index-- > 0;) {
        if (ranges[index].kind != SliceKind::SharedRange && ranges[index].domain == domain) {
            return close(thread, index);
        }
    }
    return std::nullopt;
}

OpenRange RangeTracker::start(std::string_view domain, std::string_view name, std::int64_t nowNs) {
    const std::scoped_lock lock(m_mutex);
    return open(SliceKind::SharedRange, domain, name, nowNs);
}

std::optional<OpenRange> RangeTracker::end(std::uint64_t id) {
    const std::scoped_lock lock(m_mutex);
    for (auto thread = m_stacks.begin(); id != 0 && thread != m_stacks.end(); ++thread) {
        const auto& ranges = thread->second.ranges;
        if (const auto found = std::ranges::find(ranges, id, &OpenRange::id);
            found != ranges.end()) {
            return close(thread, found - ranges.begin());
        }
    }
    return std::nullopt;
}

std::vector<OpenRange> RangeTracker::allOpen() const {
    const std::scoped_lock lock(m_mutex);
    std::vector<OpenRange> all;
    for (const auto& [thread, stack] : m_stacks) {
        all.insert(all.end(), stack.ranges.begin(), stack.ranges.end());
    }
    return all;
}

int RangeTracker::depth() const {
    const std::scoped_lock lock(m_mutex);
    const auto thread = m_stacks.find(std::this_thread::get_id());
    return thread == m_stacks.end() ? 0 : static_cast<int>(thread->second.ranges.size());
}

std::uint32_t RangeTracker::current() const {
    const std::scoped_lock lock(m_mutex);
    const auto thread = m_stacks.find(std::this_thread::get_id());
    return thread == m_stacks.end() ? borrowed() : thread->second.ranges.back().node;
}

std::uint32_t RangeTracker::borrowed() const {
    std::uint32_t node = none;
    std::uint64_t latest = 0;
    for (const auto& [thread, stack] : m_stacks) {
        const auto own =
            std::find_if(stack.ranges.rbegin(), stack.ranges.rend(), [](const OpenRange& range) {
                return range.kind != SliceKind::LibraryRange;
            });
        if (own != stack.ranges.rend() && thread != std::this_thread::get_id() &&
            stack.changed > latest) {
            node = own->node;
            latest = stack.changed;
        }
    }
    return node;
}

std::vector<Range> RangeTracker::nodesFrom(std::size_t first) const {
    const std::scoped_lock lock(m_mutex);
    return {m_nodes.begin() + static_cast<std::ptrdiff_t>(first), m_nodes.end()};
}

OpenRange RangeTracker::open(SliceKind kind, std::string_view domain, std::string_view name,
                             std::int64_t nowNs) {
    OpenRange range{++m_changes,    kind, std::string(domain), std::string(name), std::string(name),
                    threadNumber(), nowNs};
    if (m_firstDomainOfName.try_emplace(range.name, domain).first->second != domain) {
        range.label = (domain.empty() ? "default" : range.domain) + ':' + range.name;
    }
    auto& stack = m_stacks[std::this_thread::get_id()];
    stack.ranges.push_back(std::move(range));
    place(stack.ranges, stack.ranges.size() - 1);
    stack.changed = m_changes;
    return stack.ranges.back();
}

OpenRange RangeTracker::close(Stacks::iterator thread, std::size_t index) {
    auto& ranges = thread->second.ranges;
    auto closed = std::move(ranges[index]);
    ranges.erase(ranges.begin() + static_cast<std::ptrdiff_t>(index));
    // Ranges that outlive an outer one move up in the tree.
    for (; index < ranges.size(); ++index) {
        place(ranges, index);
    }
    thread->second.changed = ++m_changes;
    if (ranges.empty()) {
        m_stacks.erase(thread);
    }
    return closed;
}

void RangeTracker::place(std::vector<OpenRange>& ranges, std::size_t index) {
    auto& range = ranges[index];
    const auto parent = index > 0                               ? ranges[index - 1].node
                        : range.kind == SliceKind::LibraryRange ? borrowed()
                                                                : none;
    if (index >= deepestLevel) {
        range.node = parent;
        return;
    }
    const auto& name = range.label;
    const auto [entry, added] = m_children.try_emplace({parent, name}, m_nodes.size());
    if (added) {
        m_nodes.push_back({name, parent});
    }
    range.node = entry->second;
}

} // namespace rafter::recorder
