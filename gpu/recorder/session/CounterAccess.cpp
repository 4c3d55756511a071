#include "gpu/recorder/session/CounterAccess.h"

namespace rafter::recorder {
namespace {

constexpr std::chrono::seconds patience(60);
constexpr int mostFailuresInARow = 3;

} // namespace

Counters* CounterAccess::begin() {
    if (m_givenUp) {
        return nullptr;
    }
    if (!m_held) {
        auto plan = acquire();
        if (!plan) {
            m_givenUp = true;
            m_outbox.warn("counters_unavailable",
                          "Only times and computed occupancy were recorded: " +
                              sentences(plan.error()));
            return nullptr;
        }
        m_held = true;
        if (m_plan.metrics.empty() && plan->lacksDram) {
            m_outbox.warn("no_dram_counters",
                          "This GPU has no DRAM counters, so there is no DRAM traffic and no DRAM "
                          "roofline. Use the L2 level instead.");
        }
        m_plan = std::move(*plan);
        m_outbox.add([this](Batch& batch) {
            batch.settings.push_back({"passes", std::to_string(m_plan.passes)});
        });
    }
    m_busy = true;
    return m_counters.get();
}

void CounterAccess::done() {
    m_busy = false;
    m_failuresInARow = 0;
    releaseIfWanted();
}

void CounterAccess::fail(const Error& error) {
    m_outbox.warn("counters_failed", "Some kernels have no counters: " + sentences(error));
    release();
    if (++m_failuresInARow >= mostFailuresInARow) {
        m_givenUp = true;
    }
}

void CounterAccess::release() {
    m_busy = false;
    if (std::exchange(m_held, false)) {
        m_counters->release();
        m_lock.unlock();
    }
}

void CounterAccess::releaseIfWanted() {
    if (m_held && !m_busy && m_lock.isWanted()) {
        release();
    }
}

void CounterAccess::close() {
    release();
    m_givenUp = true;
}

Result<CounterPlan> CounterAccess::acquire() {
    if (!m_lock.lock(patience)) {
        return rafter::fail("another process of the program kept this GPU's counters",
                            "Record the processes one at a time.");
    }
    auto plan = m_counters->acquire();
    if (!plan) {
        m_lock.unlock();
    }
    return plan;
}

} // namespace rafter::recorder
