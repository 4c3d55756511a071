#include "gpu/recorder/session/ReplayChoice.h"

#include <algorithm>

namespace rafter::recorder {

namespace {

// A replay of the default set on an H100. It saves the memory in use, and restores it in each pass:
// on the GPU while there is room, and otherwise through the host.
constexpr double replayBaseSeconds = 0.3;
constexpr double savedOnGpuBytesPerS = 3e11;
constexpr double savedOnHostBytesPerS = 2e9;

// Shares of the budget. The rest is kept for the other methods.
constexpr double replayShare = 2.0 / 3;
constexpr double blindShare = 1.0 / 3; // A program's first kernels often only set it up.

/// Beyond this, rotating is faster.
constexpr double mostSecondsOnCostliest = 15;
constexpr double negligibleShare = 0.03;

/// The fewest shapes to count so that those left without counters hold a negligible share.
std::set<std::uint32_t> costliestOf(const std::vector<ShapeAccount>& accounts,
                                    std::vector<std::uint32_t> uncounted, double totalNs) {
    std::ranges::sort(uncounted, {},
                      [&](std::uint32_t shape) { return accounts[shape].totalNs(); });
    std::set<std::uint32_t> costliest;
    double leftOutNs = 0;
    for (const auto shape : uncounted) {
        leftOutNs += accounts[shape].totalNs();
        if (leftOutNs > negligibleShare * totalNs) {
            costliest.insert(shape);
        }
    }
    return costliest;
}

} // namespace

void ReplayChoice::update() {
    if (m_ledger.position() >= m_nextUpdate) {
        updateNow();
    }
}

void ReplayChoice::updateNow() {
    const auto accounts = m_ledger.accounts();
    m_nextUpdate =
        m_ledger.position() + 1 + std::max(accounts.size() / 4, m_ledger.position() / 64);
    std::vector<std::uint32_t> uncounted;
    double totalNs = 0;
    for (std::uint32_t shape = 0; shape < accounts.size(); ++shape) {
        const auto& account = accounts[shape];
        if (account.device == m_device && account.mayBeCounted && account.calls > 0) {
            totalNs += account.totalNs();
            if (!account.hasAllCounters) {
                uncounted.push_back(shape);
            }
        }
    }

    m_costSeconds = expectedSeconds();
    const double leftSeconds = replayShare * m_budget.limitSeconds() - m_spentSeconds;
    const auto secondsFor = [&](std::size_t count) {
        return static_cast<double>(count) * m_costSeconds;
    };
    // Where the user has picked single launches, there is nothing to rotate over.
    const auto& filter = m_settings.filter;
    const auto wanted = filter.invocationPattern.empty()
                            ? std::min(uncounted.size(), filter.count.value_or(uncounted.size()))
                            : 1;
    m_reach = Reach::Nothing;
    if (secondsFor(wanted) <= leftSeconds) {
        m_reach = Reach::All;
    } else if (m_ledger.hasSettled() && totalNs > 0) {
        m_costliest = costliestOf(accounts, std::move(uncounted), totalNs);
        if (secondsFor(m_costliest.size()) <= std::min(leftSeconds, mostSecondsOnCostliest)) {
            m_reach = Reach::Costliest;
        }
    }
}

bool ReplayChoice::includes(std::uint32_t shape) const {
    if (m_reach != Reach::All) {
        return m_reach == Reach::Costliest && m_costliest.contains(shape);
    }
    const auto& filter = m_settings.filter;
    return m_ledger.account(shape).calls > 1 || filter.count || !filter.invocationPattern.empty() ||
           m_blindSeconds + m_costSeconds <= blindShare * m_budget.limitSeconds();
}

void ReplayChoice::addReplay(std::uint32_t shape, double seconds) {
    m_firstSeconds = m_replays++ == 0 ? seconds : m_firstSeconds;
    m_spentSeconds += seconds;
    m_blindSeconds += m_ledger.account(shape).calls > 1 ? 0 : seconds;
    m_nextUpdate = 0;
}

double ReplayChoice::expectedSeconds() const {
    const auto memory = m_gpu.memoryUse(m_context);
    const double modelled =
        replayBaseSeconds +
        memory.usedBytes /
            (memory.usedBytes < memory.freeBytes ? savedOnGpuBytesPerS : savedOnHostBytesPerS);
    // The first replay also sets the counters up, and a few may be of unusually long kernels.
    constexpr double modelWeight = 3;
    const double later = std::max(static_cast<double>(m_replays) - 1, 0.0);
    const double seen =
        (m_spentSeconds - m_firstSeconds + modelWeight * modelled) / (later + modelWeight);
    return memory.usedBytes < memory.freeBytes ? seen : std::max(seen, modelled);
}

} // namespace rafter::recorder
