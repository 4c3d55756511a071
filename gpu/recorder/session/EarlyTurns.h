#pragma once

#include "gpu/recorder/metrics/TurnPlan.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

namespace rafter::recorder {

/// Plans the turns of a rotation on a thread of its own, while the program starts up. That takes
/// seconds, for which the program would otherwise stand still. Safe on any thread.
class EarlyTurns {
public:
    ~EarlyTurns() { cancel(); }

    /// Call it once. It does nothing after cancel().
    void start(std::unique_ptr<Chip> chip, const MetricRequest& request);

    /// Waits for the turns. Empty unless they are for these counters: a slice of a GPU has fewer
    /// than its chip.
    std::optional<TurnPlan> takeFor(const CounterPlan& plan);

    /// Returns within milliseconds, when the chip is no longer in use.
    void cancel();

private:
    std::mutex m_mutex;
    std::thread m_thread;
    std::atomic<bool> m_isCancelled = false;
    std::vector<std::string> m_metrics;
    std::optional<TurnPlan> m_turns;
};

} // namespace rafter::recorder
