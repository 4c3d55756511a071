#pragma once

#include "gpu/recorder/session/CounterAccess.h"
#include "gpu/recorder/session/LaunchLog.h"

namespace rafter::recorder {

/// Estimates counters from bursts of the hardware's samples, while the program runs undisturbed.
///
/// All that changes it needs the context's gate held exclusively.
class Sampling {
public:
    Sampling(Gpu& gpu, LaunchLog& log, Outbox& outbox, CounterAccess& access, Context context,
             std::uint32_t device)
        : m_gpu(gpu), m_log(log), m_outbox(outbox), m_access(access), m_device(device),
          m_sampler(gpu.sampler(context, device)) {}

    bool holdsCounters() const { return m_phase != Phase::Idle && m_phase != Phase::Sharing; }
    bool hasBegun() const { return m_bursts > 0; }

    /// Whether enough GPU time has no values yet. After each look it waits a while for the next.
    bool wantsBurst();

    /// Gets the next burst ready, so that startBurst() takes no time.
    void prepareBurst(bool wait);
    void startBurst(bool wait);

    /// Whether advance() has something to do.
    bool isReady() const;

    /// Takes in what has finished, and does not wait for the GPU.
    void advance();

    /// Ends what is running, and lets go of the counters.
    void stop();

    /// Shares the samples among the kernels whose records have come.
    void share();

private:
    enum class Phase : std::uint8_t { Idle, Prepared, Bursting, Sharing };

    bool takeCounters();

    Gpu& m_gpu;
    LaunchLog& m_log;
    Outbox& m_outbox;
    CounterAccess& m_access;

    std::uint32_t m_device;
    std::unique_ptr<Sampler> m_sampler;

    Phase m_phase = Phase::Idle;
    bool m_hasFailed = false;
    int m_bursts = 0;
    std::int64_t m_nextLookNs = 0;
    std::vector<SignalSample> m_samples;
};

} // namespace rafter::recorder
