#pragma once

#include "model/base/Result.h"
#include "model/import/shared/trace/SpanTree.h"
#include "model/profile/ProfileBuilder.h"

#include <stop_token>

namespace rafter {

/// Finds the range and the operator of GPU work: those that were open during the API call that
/// launched it. If the calling thread has no range open, the process's other threads stand in,
/// because PyTorch launches the backward pass from a thread of its own.
class Attribution {
public:
    struct Place {
        std::uint32_t range = none;
        std::uint32_t op = none;
    };

    /// What ties GPU work to its call. Each process counts correlation ids by itself.
    static std::uint64_t callKey(std::uint16_t process, std::uint64_t correlation) {
        return std::uint64_t{process} << 48U | (correlation & ((1ULL << 48U) - 1));
    }

    /// The number by which the other functions know the thread that the source calls `sourceId`.
    std::uint32_t thread(std::uint16_t process, std::int64_t sourceId);

    SpanTree& ranges() { return m_ranges; }
    SpanTree& operators() { return m_operators; }
    void addCall(std::uint32_t thread, std::uint64_t correlation, std::int64_t timeNs);

    /// Places every call, and adds the ranges, their totals and the operators to the profile.
    Result<void> resolve(ProfileBuilder& builder, const std::stop_token& stop);

    /// After resolve(). Empty if the call was not captured. Of calls that share a key, as in
    /// traces that were joined together, the last one before `startNs` is taken.
    std::optional<Place> find(std::uint64_t callKey, std::int64_t startNs);

private:
    struct Call {
        std::uint64_t key;
        std::int64_t timeNs;
        std::uint32_t threadThenRange; ///< One field for both, as there may be tens of millions.
        std::uint32_t op = none;
    };

    struct Thread {
        std::uint16_t process = 0;
        std::uint64_t calls = 0;
    };

    std::uint32_t openNode(SpanTree& tree, std::uint32_t thread, bool askOtherThreads);
    void addRangeTotals(Profile& profile) const;

    Numbering m_threadNumbers;
    std::vector<Thread> m_threads;
    SpanTree m_ranges;
    SpanTree m_operators;
    std::vector<Call> m_calls;
    std::size_t m_lastFound = 0;
};

} // namespace rafter
