#include "model/import/shared/trace/Attribution.h"

#include "model/base/SortMostlySorted.h"
#include "model/base/Utf8.h"

#include <algorithm>

namespace rafter {
namespace {

/// The profile's index for each node of a tree, made when the node first holds a launch call.
class NodeIndices {
public:
    NodeIndices(const SpanTree& tree, ProfileBuilder& builder) : m_tree(tree), m_builder(builder) {}

    std::uint32_t range(std::uint32_t node) {
        if (node != none && slot(node) == none) {
            const auto parent = range(m_tree.nodes()[node].parent);
            slot(node) = m_builder.range(parent, m_tree.name(node));
        }
        return node == none ? none : slot(node);
    }

    std::uint32_t op(std::uint32_t node) {
        if (node != none && slot(node) == none) {
            slot(node) = m_builder.profile().operators.intern(printableUtf8(m_tree.name(node)));
        }
        return node == none ? none : slot(node);
    }

private:
    std::uint32_t& slot(std::uint32_t node) {
        if (node >= m_indices.size()) {
            m_indices.resize(m_tree.nodes().size(), none);
        }
        return m_indices[node];
    }

    const SpanTree& m_tree;
    ProfileBuilder& m_builder;
    std::vector<std::uint32_t> m_indices;
};

} // namespace

std::uint32_t Attribution::thread(std::uint16_t process, std::int64_t sourceId) {
    const auto number = m_threadNumbers.number(static_cast<std::uint64_t>(sourceId));
    if (number == m_threads.size()) {
        m_threads.push_back({process});
    }
    return number;
}

void Attribution::addCall(std::uint32_t thread, std::uint64_t correlation, std::int64_t timeNs) {
    ++m_threads[thread].calls;
    m_calls.push_back({callKey(m_threads[thread].process, correlation), timeNs, thread});
}

std::uint32_t Attribution::openNode(SpanTree& tree, std::uint32_t thread, bool askOtherThreads) {
    if (const auto* own = tree.innermost(thread); own != nullptr || !askOtherThreads) {
        return own != nullptr ? own->node : none;
    }
    // The thread that launches most is the likeliest to be waiting for this one; a data loader's
    // ranges, though newer, say nothing of the work.
    auto node = none;
    std::pair<std::uint64_t, std::int64_t> best{0, noTime};
    for (const auto other : tree.busyThreads()) {
        const auto* span = tree.innermost(other);
        const std::pair rank{m_threads[other].calls, span->startNs};
        if (m_threads[other].process == m_threads[thread].process && rank > best) {
            best = rank;
            node = span->node;
        }
    }
    return node;
}

Result<void> Attribution::resolve(ProfileBuilder& builder, const std::stop_token& stop) {
    m_ranges.startSweep();
    m_operators.startSweep();
    sortMostlySorted(m_calls, &Call::timeNs);
    NodeIndices ranges(m_ranges, builder);
    NodeIndices operators(m_operators, builder);
    for (auto& call : m_calls) {
        if (stop.stop_requested()) {
            return failCancelled();
        }
        for (auto* tree : {&m_ranges, &m_operators}) {
            if (auto advanced = tree->advanceTo(call.timeNs); !advanced) {
                return advanced;
            }
        }
        const auto thread = call.threadThenRange;
        call.threadThenRange = ranges.range(openNode(m_ranges, thread, true));
        // Some versions of PyTorch give one thread different ids in operators and in API calls.
        call.op = operators.op(openNode(m_operators, thread, !m_operators.hasSpans(thread)));
    }
    if (auto advanced = m_ranges.advanceTo(SpanTree::unclosed); !advanced) {
        return advanced;
    }
    addRangeTotals(builder.profile());
    sortMostlySorted(m_calls, &Call::key);
    return {};
}

void Attribution::addRangeTotals(Profile& profile) const {
    const auto& nodes = m_ranges.nodes();
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
        if (nodes[index].instances == 0) {
            continue;
        }
        std::string path(nodes[index].pathLength, '/');
        for (auto node = index; node != none; node = nodes[node].parent) {
            const auto& name = m_ranges.name(node);
            name.copy(path.data() + nodes[node].pathLength - name.size(), name.size());
        }
        profile.rangeTotals.push_back(
            {std::move(path), nodes[index].instances, known(nodes[index].totalNs)});
    }
}

std::optional<Attribution::Place> Attribution::find(std::uint64_t callKey, std::int64_t startNs) {
    // The first call that is later than this work; usually a step or two past the last one found.
    const std::pair wanted{callKey, startNs};
    const auto order = [](const Call& call) { return std::pair{call.key, call.timeNs}; };
    auto low = m_calls.begin();
    auto high = m_calls.end();
    if (constexpr std::size_t near = 8; m_lastFound + near < m_calls.size() &&
                                        order(m_calls[m_lastFound]) <= wanted &&
                                        wanted < order(m_calls[m_lastFound + near])) {
        low += static_cast<std::ptrdiff_t>(m_lastFound);
        high = low + near;
    }
    auto call = std::ranges::upper_bound(low, high, wanted, {}, order);
    if (call != m_calls.begin() && std::prev(call)->key == callKey) {
        --call;
    }
    if (call == m_calls.end() || call->key != callKey) {
        return std::nullopt;
    }
    m_lastFound = static_cast<std::size_t>(call - m_calls.begin());
    return Place{call->threadThenRange, call->op};
}

} // namespace rafter
