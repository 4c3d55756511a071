#pragma once

#include "gpu/recorder/session/CounterAccess.h"
#include "gpu/recorder/session/LaunchLog.h"

namespace rafter::recorder {

/// Estimates counters while the program runs undisturbed: first from bursts of the hardware's
/// samples, and then stall reasons from samples of the program counter.
///
/// All that changes it needs the context's gate held exclusively.
class Sampling {
public:
    Sampling(Gpu& gpu, LaunchLog& log, Outbox& outbox, CounterAccess& access, Context context,
             std::uint32_t device)
        : m_gpu(gpu), m_log(log), m_outbox(outbox), m_access(access), m_device(device),
          m_sampler(gpu.sampler(context, device)), m_codeSampler(gpu.codeSampler(context)) {}

    bool holdsCounters() const { return m_phase != Phase::Idle && m_phase != Phase::Sharing; }
    bool hasBegun() const { return m_bursts > 0; }

    /// Whether enough GPU time has no values yet. After each look it waits a while for the next.
    bool wantsBurst();

    /// Whether the first burst has begun, and it is not yet known what is to follow it.
    bool awaitsFirstLook() const { return hasBegun() && !m_hasFailed && !m_hasLooked; }

    /// Gets the next burst ready, so that startBurst() takes no time.
    void prepareBurst(bool wait);
    void startBurst(bool wait);

    /// Whether the last look found enough GPU time without stall reasons, and nothing is running.
    bool wantsStalls() const { return m_wantsStalls && m_phase == Phase::Idle; }
    void startStalls();

    /// Whether advance() has something to do.
    bool isReady() const;

    /// Takes in what has finished. Only the end of a round of stalls waits for the GPU.
    void advance();

    /// Ends what is running, and lets go of the counters.
    void stop();

    /// Shares the samples among the kernels whose records have come.
    void share();

private:
    enum class Phase : std::uint8_t { Idle, Prepared, Bursting, Sharing, Stalls };

    bool takeCounters();
    void endBurst();
    void endStalls();
    void warnOfStalls(const Error& error);
    void giveUp(const Error& error);

    Gpu& m_gpu;
    LaunchLog& m_log;
    Outbox& m_outbox;
    CounterAccess& m_access;

    std::uint32_t m_device;
    std::unique_ptr<Sampler> m_sampler;
    std::unique_ptr<CodeSampler> m_codeSampler;

    Phase m_phase = Phase::Idle;
    bool m_hasFailed = false;
    bool m_hasLooked = false;
    int m_bursts = 0;
    std::int64_t m_nextLookNs = 0;
    std::vector<SignalSample> m_samples;
    bool m_wantsStalls = false;
    int m_stallRounds = 0;
    std::int64_t m_stallsEndNs = 0;
    std::set<std::uint32_t> m_hasStalls;
};

} // namespace rafter::recorder
