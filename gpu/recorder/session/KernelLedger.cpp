#include "gpu/recorder/session/KernelLedger.h"

#include <algorithm>

namespace rafter::recorder {

namespace {

constexpr std::size_t recentRuns = 512;
constexpr std::size_t recentCalls = 8192;
constexpr std::uint64_t longestWaitToSettle = 1000;

} // namespace

void KernelLedger::open(const ShapeAccount& account) {
    const std::scoped_lock lock(m_mutex);
    m_accounts.push_back(account);
    if (account.mayBeCounted) {
        m_kernels.insert(account.kernel);
    }
}

void KernelLedger::addCall(std::uint32_t shape, bool recorded) {
    const std::scoped_lock lock(m_mutex);
    auto& account = m_accounts[shape];
    ++account.calls;
    if (!recorded) {
        return;
    }
    ++m_position;
    m_recentShapes.push_back(shape);
    if (m_recentShapes.size() > recentCalls) {
        m_recentShapes.pop_front();
    }
    if (account.recordedCalls++ > 0) {
        account.lastGap = m_position - account.lastPosition;
        account.longestGap = std::max(account.longestGap, account.lastGap);
    } else if (m_recordedKernels.insert(account.kernel).second) {
        m_lastNewPosition = m_position;
    }
    account.lastPosition = m_position;
    // A model's layers repeat before its step does, so the wait grows with the program's variety.
    const auto wait = std::max<std::uint64_t>(3 * m_kernels.size(), m_lastNewPosition / 2);
    m_hasSettled |= m_position - m_lastNewPosition >= std::min(wait, longestWaitToSettle);
}

void KernelLedger::addRun(std::uint32_t device, const KernelRun& run) {
    const std::scoped_lock lock(m_mutex);
    const auto durationNs = static_cast<double>(run.endNs - run.startNs);
    if (run.shape != none) {
        ++m_accounts[run.shape].timedLaunches;
        m_accounts[run.shape].timedNs += durationNs;
        m_accounts[run.shape].timedNsSquared += durationNs * durationNs;
    }
    m_recentNs.push_back(durationNs);
    if (m_recentNs.size() > recentRuns) {
        m_recentNs.pop_front();
    }
    if (const auto kept = m_runs.find(device); kept != m_runs.end()) {
        kept->second.push_back(run);
    }
}

void KernelLedger::mark(std::uint32_t shape, bool ShapeAccount::* flag) {
    const std::scoped_lock lock(m_mutex);
    m_accounts[shape].*flag = true;
}

ShapeAccount KernelLedger::account(std::uint32_t shape) const {
    const std::scoped_lock lock(m_mutex);
    return m_accounts[shape];
}

std::vector<ShapeAccount> KernelLedger::accounts() const {
    const std::scoped_lock lock(m_mutex);
    return m_accounts;
}

std::uint64_t KernelLedger::position() const {
    const std::scoped_lock lock(m_mutex);
    return m_position;
}

std::vector<std::uint32_t> KernelLedger::recentShapes(std::size_t count) const {
    const std::scoped_lock lock(m_mutex);
    const auto kept = static_cast<std::ptrdiff_t>(std::min(count, m_recentShapes.size()));
    return {m_recentShapes.end() - kept, m_recentShapes.end()};
}

bool KernelLedger::hasSettled() const {
    const std::scoped_lock lock(m_mutex);
    return m_hasSettled;
}

std::vector<double> KernelLedger::recentDurationsNs() const {
    const std::scoped_lock lock(m_mutex);
    return {m_recentNs.begin(), m_recentNs.end()};
}

void KernelLedger::keepRuns(std::uint32_t device) {
    const std::scoped_lock lock(m_mutex);
    m_runs.try_emplace(device);
}

std::int64_t KernelLedger::lastKeptStartNs(std::uint32_t device) const {
    const std::scoped_lock lock(m_mutex);
    const auto kept = m_runs.find(device);
    return kept == m_runs.end() || kept->second.empty() ? noTime : kept->second.back().startNs;
}

std::vector<KernelRun> KernelLedger::takeRuns(std::uint32_t device) {
    const std::scoped_lock lock(m_mutex);
    auto kept = m_runs.extract(device);
    return kept ? std::move(kept.mapped()) : std::vector<KernelRun>();
}

} // namespace rafter::recorder
