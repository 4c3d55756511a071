#pragma once

#include "gpu/recorder/session/CounterAccess.h"
#include "gpu/recorder/session/LaunchLog.h"
#include "gpu/recorder/session/TimeBudget.h"

namespace rafter::recorder {

/// Reads counters while the program repeats a range by itself, one pass in each repetition.
///
/// It traces repetitions until enough in a row launch the same kernels, and holds each later one
/// to that list. The caller holds mutex() for every function but hasFallenBack(), hidesCalls() and
/// isStep(), and takes it before any context's gate.
class StepReplay {
public:
    StepReplay(const Settings& settings, Gpu& gpu, LaunchLog& log, Outbox& outbox,
               TimeBudget& budget);

    std::mutex& mutex() { return m_mutex; }

    /// Whether kernels are to be counted one by one: there is no step, or it has proved unfit.
    bool hasFallenBack() const { return m_phase == Phase::FallenBack; }
    bool isInPass() const { return m_counters != nullptr; }
    /// Whether the program's calls are by now made only for the recorder's sake.
    bool hidesCalls() const;

    bool isStep(const std::string& rangeName) const;
    void beginStep(bool mayMeasure);
    void endStep();

    /// Call it before a kernel or a graph is launched, without the gate. Sets the note's group.
    void beforeLaunch(CallNote& note, Context context, CounterAccess& access);

    /// Drops the passes so far, as before something that must not happen inside one.
    void interrupt();
    /// Call it before a context is destroyed.
    void forget(const CounterAccess& access);

    /// Warns if the program ends before the counters are complete.
    void finish();

private:
    enum class Phase : std::uint8_t { Learning, Measuring, Done, FallenBack };

    struct Repetition {
        std::vector<std::uint32_t> shapes; ///< `none` for a graph.
        Context context = nullptr;
        CounterAccess* access = nullptr;
        std::string obstacle; ///< Why no pass can run over it.

        bool operator==(const Repetition&) const = default;
    };

    void learn();
    void startPass();
    void endPass();
    void postCounters(std::vector<std::vector<double>> rows);
    /// With the gate held. Starts learning again, or falls back after too many tries.
    void abandonPasses(const std::optional<Error>& error);
    void fallBack(const std::string& reason);
    void setTracing(bool on);
    std::size_t kernelsPerLaunch() const { return m_settings.flushCaches ? 2 : 1; }

    const Settings& m_settings;
    Gpu& m_gpu;
    LaunchLog& m_log;
    Outbox& m_outbox;
    TimeBudget& m_budget;
    std::mutex m_mutex;
    std::atomic<Phase> m_phase;
    int m_depth = 0;
    bool m_counts = false; ///< Whether the open repetition takes part.
    Repetition m_current;
    Repetition m_expected;
    std::atomic<std::uint64_t> m_repetitions = 0;
    std::uint64_t m_equalInARow = 0;
    int m_changes = 0;
    int m_attempts = 0;
    std::size_t m_passesDone = 0;
    std::int64_t m_stepStartNs = 0;
    std::int64_t m_plainStepNs = 0; ///< The latest repetition without counters.
    Counters* m_counters = nullptr; ///< Set during a pass.
    bool m_tracing = true;
};

} // namespace rafter::recorder
