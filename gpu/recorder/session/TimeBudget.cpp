#include "gpu/recorder/session/TimeBudget.h"

#include <limits>

namespace rafter::recorder {

namespace {

constexpr double defaultBudgetSeconds = 30;
constexpr double defaultShareOfRun = 0.1;
constexpr std::int64_t shortestShownNs = 2'000'000;

} // namespace

TimeBudget::TimeBudget(const Settings& settings, Gpu& gpu, HostLog& host, Outbox& outbox)
    : m_limitSeconds(settings.budgetSeconds), m_gpu(gpu), m_host(host), m_outbox(outbox),
      m_startNs(gpu.nowNs()) {
    if (!m_limitSeconds && settings.replaysEverything()) {
        m_limitSeconds = std::numeric_limits<double>::infinity();
    }
}

double TimeBudget::limitSeconds() const {
    if (m_limitSeconds) {
        return *m_limitSeconds;
    }
    const auto ownNs = static_cast<double>(m_gpu.nowNs() - m_startNs - m_spentNs);
    return defaultBudgetSeconds + defaultShareOfRun * std::max(ownNs, 0.0) / 1e9;
}

bool TimeBudget::allows(double seconds) {
    const bool fits = static_cast<double>(m_spentNs) / 1e9 + seconds <= limitSeconds();
    if (!fits && !m_hasWarned.exchange(true)) {
        m_outbox.warn("budget_spent", "Some kernels lack counters, because reading them would have "
                                      "taken longer than --budget allows.");
    }
    return fits;
}

double TimeBudget::spendSince(std::int64_t startNs) {
    const auto spentNs = m_gpu.nowNs() - startNs;
    m_spentNs += spentNs;
    if (spentNs > shortestShownNs) {
        m_host.addOverhead({startNs, startNs + spentNs});
    }
    return static_cast<double>(spentNs) / 1e9;
}

} // namespace rafter::recorder
