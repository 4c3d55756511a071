#pragma once

#include "gpu/recorder/session/KernelLedger.h"
#include "gpu/recorder/session/TimeBudget.h"

namespace rafter::recorder {

/// Decides which kernels of one context `--method auto` replays: all of them if they are few, else
/// the costliest if those are few, else none.
class ReplayChoice {
public:
    ReplayChoice(const Settings& settings, Gpu& gpu, const KernelLedger& ledger,
                 const TimeBudget& budget, Context context, std::uint32_t device)
        : m_settings(settings), m_gpu(gpu), m_ledger(ledger), m_budget(budget), m_context(context),
          m_device(device) {}

    /// Brings the choice up to date, now and then.
    void update();
    void updateNow();

    /// Whether replay is to serve the program, so that the other methods need not start.
    bool isInUse() const { return m_reach != Reach::Nothing; }

    bool includes(std::uint32_t shape) const;

    /// What one more replay is expected to take.
    double costSeconds() const { return m_costSeconds; }

    void addReplay(std::uint32_t shape, double seconds);

private:
    enum class Reach : std::uint8_t { Nothing, Costliest, All };

    double expectedSeconds() const;

    const Settings& m_settings;
    Gpu& m_gpu;
    const KernelLedger& m_ledger;
    const TimeBudget& m_budget;
    Context m_context;
    std::uint32_t m_device;

    Reach m_reach = Reach::Nothing;
    std::set<std::uint32_t> m_costliest;
    std::uint64_t m_nextUpdate = 0;
    double m_costSeconds = 0;
    std::uint64_t m_replays = 0;
    double m_spentSeconds = 0;
    double m_firstSeconds = 0;
    double m_blindSeconds = 0; ///< Spent on kernels that had never run before.
};

} // namespace rafter::recorder
