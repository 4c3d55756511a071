#pragma once

#include "gpu/recorder/session/DeviceLock.h"
#include "gpu/recorder/session/Gpu.h"
#include "gpu/recorder/session/Outbox.h"

#include <atomic>
#include <shared_mutex>

namespace rafter::recorder {

/// One context's hold on its GPU's counters. It takes them when first needed, hands them over when
/// another context waits, and gives up with a warning when they cannot be had.
///
/// A call of the program holds gate() shared. All else here needs it held exclusively.
class CounterAccess {
public:
    CounterAccess(std::unique_ptr<Counters> counters, DeviceLock lock, Outbox& outbox)
        : m_counters(std::move(counters)), m_lock(std::move(lock)), m_outbox(outbox) {}

    std::shared_mutex& gate() { return m_gate; }

    /// Safe without the gate.
    bool hasGivenUp() const { return m_givenUp; }

    /// Null if the counters cannot be had. They stay with this context until done() or fail().
    Counters* begin();
    void done();
    /// Ends a measurement that went wrong, with a warning. Several in a row make it give up.
    void fail(const Error& error);
    void release();
    void releaseIfWanted();

    /// Whether another context waits for the counters.
    bool isWanted() const { return m_lock.isWanted(); }

    /// Valid once begin() has succeeded.
    const CounterPlan& plan() const { return m_plan; }

    /// For a context that is being destroyed, or a process that ends.
    void close();

private:
    Result<CounterPlan> acquire();

    std::shared_mutex m_gate;
    std::unique_ptr<Counters> m_counters;
    DeviceLock m_lock;
    Outbox& m_outbox;
    CounterPlan m_plan;
    bool m_held = false;
    bool m_busy = false;
    int m_failuresInARow = 0;
    std::atomic<bool> m_givenUp = false;
};

} // namespace rafter::recorder
