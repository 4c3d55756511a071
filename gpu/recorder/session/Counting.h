#pragma once

#include "gpu/recorder/session/KernelReplay.h"
#include "gpu/recorder/session/ReplayChoice.h"
#include "gpu/recorder/session/Rotation.h"
#include "gpu/recorder/session/Sampling.h"

namespace rafter::recorder {

/// Chooses, launch by launch, how one context's counters are read: by replay, rotation or sampling.
/// The hardware serves one of them at a time.
///
/// needsTurn() takes the access's gate held shared, and all else held exclusively.
class Counting {
public:
    struct Surroundings {
        const Settings& settings;
        Gpu& gpu;
        LaunchLog& log;
        Outbox& outbox;
        TimeBudget& budget;
    };

    Counting(const Surroundings& around, Context context, std::uint32_t device, DeviceLock lock);

    CounterAccess& access() { return m_access; }

    /// Whether this launch, of a kernel or a graph, must go through beforeLaunch().
    bool needsTurn(const CallNote& note);

    /// If it sets `note.measured`, keep the gate until afterLaunch().
    void beforeLaunch(const Call& call, CallNote& note);
    void afterLaunch(const CallNote& note, bool launched);

    /// The program has asked for recording to start.
    void prepare();

    /// Takes in finished samples, and lets go of counters that are idle or wanted elsewhere.
    void tick();

    /// Ends all that is running and posts what it has read. Counting may go on later.
    void pause();

    /// For a context or a process that ends. Needs no gate.
    void stopPlanning() { m_rotation.earlyTurns().cancel(); }

private:
    enum class Step : std::uint8_t { Nothing, Advance, Replay, Rotate, Burst };

    void planEarly(const CallNote& note);
    Step choose(const CallNote& note);
    bool wantsReplay(const CallNote& note);
    bool wantsWindow();
    bool affordsWindow() const;
    void startReplay(const Call& call, CallNote& note);
    void postCode(const Call& call, const CallNote& note);
    void openWindow();
    void stopSampling();

    const Surroundings m_around;
    Context m_context;
    std::uint32_t m_device;
    CounterAccess m_access;
    ReplayChoice m_replayChoice;
    Rotation m_rotation;
    Sampling m_sampling;

    std::mutex m_choiceMutex; ///< Several threads may choose while they share the gate.
    bool m_hasPlannedEarly = false;
    std::uint64_t m_nextWindowLook = 0;
    std::uint64_t m_windowStart = 0; ///< The position of the next window, once it is chosen.
    std::optional<KernelReplay> m_replay;

    std::uint64_t m_replaysDone = 0;
    std::int64_t m_launchStartNs = 0;
};

} // namespace rafter::recorder
