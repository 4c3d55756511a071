#pragma once

#include "gpu/recorder/link/RecordSettings.h"
#include "gpu/recorder/session/Gpu.h"
#include "gpu/recorder/session/HostLog.h"
#include "gpu/recorder/session/Outbox.h"

#include <atomic>

namespace rafter::recorder {

/// The time that counting may add to one process. Safe on any thread.
class TimeBudget {
public:
    /// Charges the time from its making to its end.
    class Charge {
    public:
        explicit Charge(TimeBudget& budget) : m_budget(budget), m_startNs(budget.m_gpu.nowNs()) {}
        Charge(const Charge&) = delete;
        Charge& operator=(const Charge&) = delete;
        ~Charge() { m_budget.spendSince(m_startNs); }

    private:
        TimeBudget& m_budget;
        std::int64_t m_startNs;
    };

    TimeBudget(const Settings& settings, Gpu& gpu, HostLog& host, Outbox& outbox);

    /// Without --budget it grows as the program runs, so that a long start cannot use it all up.
    double limitSeconds() const;

    /// Whether `seconds` more would fit. The first refusal warns.
    bool allows(double seconds);

    /// Also shows the time in the timeline. Returns the seconds that it charged.
    double spendSince(std::int64_t startNs);

private:
    std::optional<double> m_limitSeconds;
    Gpu& m_gpu;
    HostLog& m_host;
    Outbox& m_outbox;
    std::int64_t m_startNs;
    std::atomic<std::int64_t> m_spentNs = 0;
    std::atomic<bool> m_hasWarned = false;
};

} // namespace rafter::recorder
