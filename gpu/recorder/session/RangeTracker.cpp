#include "gpu/recorder/session/RangeTracker.h"

#include <algorithm>

namespace rafter::recorder {

int RangeTracker::push(std::string_view domain, std::string_view name) {
    const std::scoped_lock lock(m_mutex);
    return open({.domain = std::string(domain), .name = std::string(name)});
}

std::optional<std::string> RangeTracker::pop(std::string_view domain) {
    const std::scoped_lock lock(m_mutex);
    const auto thread = m_stacks.find(std::this_thread::get_id());
    if (thread == m_stacks.end()) {
        return std::nullopt;
    }
    const auto& ranges = thread->second.ranges;
    for (auto index = ranges.size(); index-- > 0;) {
        if (ranges[index].id == 0 && ranges[index].domain == domain) {
            return close(thread, index);
        }
    }
    return std::nullopt;
}

std::uint64_t RangeTracker::start(std::string_view domain, std::string_view name) {
    const std::scoped_lock lock(m_mutex);
    const auto id = ++m_changes;
    open({.domain = std::string(domain), .id = id, .name = std::string(name)});
    return id;
}

std::optional<std::string> RangeTracker::end(std::uint64_t id) {
    const std::scoped_lock lock(m_mutex);
    for (auto thread = m_stacks.begin(); id != 0 && thread != m_stacks.end(); ++thread) {
        const auto& ranges = thread->second.ranges;
        if (const auto found = std::ranges::find(ranges, id, &Open::id); found != ranges.end()) {
            return close(thread, found - ranges.begin());
        }
    }
    return std::nullopt;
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
        const auto own = std::find_if(stack.ranges.rbegin(), stack.ranges.rend(),
                                      [](const Open& range) { return range.domain.empty(); });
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

int RangeTracker::open(Open range) {
    auto& stack = m_stacks[std::this_thread::get_id()];
    stack.ranges.push_back(std::move(range));
    place(stack.ranges, stack.ranges.size() - 1);
    stack.changed = ++m_changes;
    return static_cast<int>(stack.ranges.size()) - 1;
}

std::string RangeTracker::close(Stacks::iterator thread, std::size_t index) {
    auto& ranges = thread->second.ranges;
    auto name = std::move(ranges[index].name);
    ranges.erase(ranges.begin() + static_cast<std::ptrdiff_t>(index));
    // Ranges that outlive an outer one move up in the tree.
    for (; index < ranges.size(); ++index) {
        place(ranges, index);
    }
    thread->second.changed = ++m_changes;
    if (ranges.empty()) {
        m_stacks.erase(thread);
    }
    return name;
}

void RangeTracker::place(std::vector<Open>& ranges, std::size_t index) {
    auto& range = ranges[index];
    const auto parent = index > 0              ? ranges[index - 1].node
                        : range.domain.empty() ? none
                                               : borrowed();
    if (index >= deepestLevel) {
        range.node = parent;
        return;
    }
    const auto name = range.domain.empty() ? range.name : range.domain + ':' + range.name;
    const auto [entry, added] = m_children.try_emplace({parent, name}, m_nodes.size());
    if (added) {
        m_nodes.push_back({name, parent});
    }
    range.node = entry->second;
}

} // namespace rafter::recorder
