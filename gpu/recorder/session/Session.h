#pragma once

#include "gpu/recorder/session/Counting.h"
#include "gpu/recorder/session/StepReplay.h"

namespace rafter::recorder {

/// The recording of one process. The GPU layer calls it from the program's own threads.
class Session {
public:
    /// Stands for one call of the program, from enter() to leave() on the same thread.
    struct Ticket {
        CallNote note;
        Context context = nullptr;
        std::unique_lock<std::mutex> pass;
        std::shared_lock<std::shared_mutex> sharedGate;
        std::unique_lock<std::shared_mutex> exclusiveGate;
        Counting* counting = nullptr; ///< Set if it measures this launch.
    };

    /// `folder` is the one that rafter-record made.
    Session(Settings settings, LaunchFilter filter, std::filesystem::path folder, Gpu& gpu,
            const RangeTracker& ranges, Outbox& outbox);

    /// Takes the GPU's records.
    LaunchLog& log() { return m_log; }

    /// Not for a launch that is being captured into a graph, since that does not run.
    Ticket enter(const Call& call);
    void leave(Ticket ticket, bool succeeded);

    /// What cuProfilerStart and cuProfilerStop do.
    void setProfiling(bool on, Context context, std::uint32_t device);

    /// For each call that launches, copies, waits or allocates. `time` is the program's own.
    void addCall(std::string_view function, std::uint32_t correlation, Interval time);
    std::int64_t nowNs() { return m_gpu.nowNs(); }

    /// `open` puts the range into the tracker, at the time that it is given.
    OpenRange openRange(const std::string& name,
                        const std::function<OpenRange(std::int64_t)>& open);
    void rangeClosed(const OpenRange& range);

    /// Nothing is measured during a capture, because waiting for the GPU would break it.
    void captureBegins();
    void captureEnded();

    /// The program has waited for the GPU, so its records are ready.
    void synchronized();
    void contextEnds(Context context);

    /// Call it several times a second, on any thread.
    void tick();
    /// Ends counting for good, and posts what has been read. Tracing goes on.
    void endCounting();

    /// Call it when the process exits.
    void finish();

private:
    Counting& countingOf(Context context, std::uint32_t device);
    std::vector<Counting*> allCountings();
    void count(const Call& call, Counting& counting, Ticket& ticket);
    void pauseCounting();
    void postOpenRanges();
    bool recordsHost() const { return m_log.isProfiling() && !m_steps.hidesCalls(); }
    void deliver();

    const Settings m_settings;
    const std::filesystem::path m_folder;
    Gpu& m_gpu;
    Outbox& m_outbox;
    const RangeTracker& m_ranges;
    HostLog m_host;
    LaunchLog m_log;
    TimeBudget m_budget;
    StepReplay m_steps;

    std::mutex m_countingsMutex;
    std::map<Context, Counting*> m_countingOfContext;
    /// Outlive their contexts, because another thread may still point to one.
    std::vector<std::unique_ptr<Counting>> m_countings;

    std::atomic<int> m_captures = 0;
    std::atomic<bool> m_hasEndedCounting = false;

    std::atomic<int> m_deliveriesLeft;
    std::atomic<bool> m_hasNewWork = false;
};

} // namespace rafter::recorder
