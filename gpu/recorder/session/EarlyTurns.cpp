#include "gpu/recorder/session/EarlyTurns.h"

#include "gpu/recorder/session/QuietThread.h"

namespace rafter::recorder {

namespace {

/// Once cancelled, it says that everything fits, which brings the planning to a quick end.
class CancellableChip final : public Chip {
public:
    CancellableChip(Chip& chip, const std::atomic<bool>& isCancelled)
        : m_chip(chip), m_isCancelled(isCancelled) {}

    const std::string& name() const override { return m_chip.name(); }
    const std::vector<std::string>& baseMetrics() const override { return m_chip.baseMetrics(); }
    bool has(const std::string& metric) const override {
        return m_isCancelled || m_chip.has(metric);
    }
    std::size_t passesOf(const std::vector<std::string>& metrics) const override {
        return m_isCancelled ? 1 : m_chip.passesOf(metrics);
    }
    Result<std::size_t> schedule(const std::vector<std::string>& metrics) override {
        return m_isCancelled ? fail("cancelled") : m_chip.schedule(metrics);
    }

private:
    Chip& m_chip;
    const std::atomic<bool>& m_isCancelled;
};

} // namespace

void EarlyTurns::start(std::unique_ptr<Chip> chip, const MetricRequest& request) {
    const std::scoped_lock lock(m_mutex);
    if (m_isCancelled) {
        return;
    }
    m_thread = quietThread([this, chip = std::move(chip), request] {
        CancellableChip cancellable(*chip, m_isCancelled);
        if (const auto plan = planCounters(request, cancellable)) {
            m_metrics = plan->metrics;
            m_turns = planTurns(*plan, cancellable);
        }
    });
}

std::optional<TurnPlan> EarlyTurns::takeFor(const CounterPlan& plan) {
    const std::scoped_lock lock(m_mutex);
    if (m_thread.joinable()) {
        m_thread.join();
    }
    return !m_isCancelled && m_metrics == plan.metrics ? std::exchange(m_turns, std::nullopt)
                                                       : std::nullopt;
}

void EarlyTurns::cancel() {
    m_isCancelled = true;
    takeFor({});
}

} // namespace rafter::recorder
