#include "model/import/shared/trace/SpanTree.h"

#include "model/base/SortMostlySorted.h"
#include "model/import/shared/Limits.h"

#include <algorithm>

namespace rafter {

void SpanTree::add(std::uint32_t thread, std::string_view name, std::int64_t startNs,
                   std::int64_t endNs) {
    if (thread >= m_threads.size()) {
        m_threads.resize(thread + 1);
    }
    m_threads[thread].hasSpans = true;
    m_spans.push_back({startNs, endNs, thread, m_names.intern(name)});
}

void SpanTree::startSweep() {
    // Of spans that start together, the outer comes first.
    sortMostlySorted(m_spans,
                     [](const Span& span) { return std::pair(span.startNs, -span.endNs); });
}

Result<void> SpanTree::advanceTo(std::int64_t timeNs) {
    m_timeNs = timeNs;
    for (; m_nextSpan < m_spans.size() && m_spans[m_nextSpan].startNs <= timeNs; ++m_nextSpan) {
        const auto& span = m_spans[m_nextSpan];
        auto& thread = m_threads[span.thread];
        closeEndedBy(thread, span.startNs);
        if (thread.open.size() >= limits::nesting.value) {
            return failLimit(limits::nesting, "a range");
        }
        const auto node = child(thread.open.empty() ? none : thread.open.back().node, span.name);
        if (m_allPathsLength > limits::rangePaths.value) {
            return failLimit(limits::rangePaths);
        }
        ++m_nodes[node].instances;
        m_nodes[node].totalNs +=
            span.endNs == unclosed ? missing : static_cast<double>(span.endNs - span.startNs);
        thread.open.push_back({span.startNs, span.endNs, node});
        thread.firstEndNs = std::min(thread.firstEndNs, span.endNs);
        if (!thread.listedAsBusy) {
            thread.listedAsBusy = true;
            m_busyThreads.push_back(span.thread);
        }
    }
    return {};
}

const SpanTree::OpenSpan* SpanTree::innermost(std::uint32_t thread) {
    if (thread >= m_threads.size()) {
        return nullptr;
    }
    closeEndedBy(m_threads[thread], m_timeNs - 1);
    return m_threads[thread].open.empty() ? nullptr : &m_threads[thread].open.back();
}

const std::vector<std::uint32_t>& SpanTree::busyThreads() {
    std::erase_if(m_busyThreads, [this](std::uint32_t thread) {
        m_threads[thread].listedAsBusy = innermost(thread) != nullptr;
        return !m_threads[thread].listedAsBusy;
    });
    return m_busyThreads;
}

std::uint32_t SpanTree::child(std::uint32_t parent, std::uint32_t name) {
    const auto node = m_children.number(pairKey(parent, name));
    if (node == m_nodes.size()) {
        const auto above = parent == none ? 0 : m_nodes[parent].pathLength + 1;
        m_nodes.push_back({parent, name, above + m_names[name].size()});
        m_allPathsLength += m_nodes.back().pathLength;
    }
    return node;
}

void SpanTree::closeEndedBy(Thread& thread, std::int64_t timeNs) {
    if (timeNs < thread.firstEndNs) {
        return;
    }
    std::erase_if(thread.open, [timeNs](const OpenSpan& span) { return span.endNs <= timeNs; });
    thread.firstEndNs = unclosed;
    auto parent = none;
    for (auto& span : thread.open) {
        // Start/end ranges may overlap, so a span can outlive the one that it began in.
        if (m_nodes[span.node].parent != parent) {
            span.node = child(parent, m_nodes[span.node].name);
        }
        parent = span.node;
        thread.firstEndNs = std::min(thread.firstEndNs, span.endNs);
    }
}

} // namespace rafter
