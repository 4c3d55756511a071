#include "gpu/recorder/session/Sampling.h"

#include "gpu/recorder/session/SampleShares.h"

#include <algorithm>

namespace rafter::recorder {

namespace {

constexpr double shortestIntervalNs = 1000;
constexpr double longestIntervalNs = 20'000;
constexpr double firstIntervalNs = 2000;
constexpr double samplesPerShortKernel = 7;

constexpr double leastShareForBurst = 0.02;
constexpr std::int64_t lookIntervalNs = 100'000'000;
constexpr int mostDoublings = 7;

/// Resolves the kernels that hold 98 % of the time. A longer interval makes a longer burst.
std::int64_t intervalFor(std::vector<std::pair<double, double>> durationsAndWeights) {
    std::ranges::sort(durationsAndWeights);
    double rest = 0;
    for (const auto& entry : durationsAndWeights) {
        rest += leastShareForBurst * entry.second;
    }
    double intervalNs = firstIntervalNs;
    for (const auto& [durationNs, weight] : durationsAndWeights) {
        intervalNs = durationNs / samplesPerShortKernel;
        if (rest -= weight; rest < 0) {
            break;
        }
    }
    return static_cast<std::int64_t>(std::clamp(intervalNs, shortestIntervalNs, longestIntervalNs));
}

bool needsSamples(const ShapeAccount& account) {
    return !account.isSampled && !account.hasSomeCounters &&
           account.meanNs() > leastSamplesPerKernel * shortestIntervalNs;
}

} // namespace

bool Sampling::wantsBurst() {
    if (m_phase == Phase::Prepared || (m_bursts == 0 && !m_hasFailed)) {
        return true;
    }
    if (m_hasFailed || m_phase != Phase::Idle || m_gpu.nowNs() < m_nextLookNs) {
        return false;
    }
    double totalNs = 0;
    double unsampledNs = 0;
    for (const auto& account : m_log.ledger().accounts()) {
        const double ns = account.device == m_device ? account.totalNs() : 0;
        totalNs += ns;
        unsampledNs += needsSamples(account) ? ns : 0;
    }
    const bool wanted = unsampledNs > leastShareForBurst * totalNs;
    m_nextLookNs = wanted ? 0 : m_gpu.nowNs() + lookIntervalNs;
    return wanted;
}

void Sampling::prepareBurst(bool wait) {
    if (m_phase != Phase::Idle || !takeCounters()) {
        return;
    }
    m_gpu.flushRecords(false);
    std::vector<std::pair<double, double>> kernels;
    double spanningIntervalNs = longestIntervalNs;
    if (m_bursts == 0) {
        // One long kernel of the program's start must not outweigh the rest.
        double recentNs = 0;
        for (const double ns : m_log.ledger().recentDurationsNs()) {
            kernels.emplace_back(ns, std::min(ns, 10 * longestIntervalNs));
            recentNs += ns;
        }
        // Nor need a burst last much longer than all the recent work did.
        spanningIntervalNs = std::max(1.5 * recentNs / Sampler::samplesPerBurst, firstIntervalNs);
    } else {
        for (const auto& account : m_log.ledger().accounts()) {
            if (account.device == m_device && needsSamples(account)) {
                kernels.emplace_back(account.meanNs(), account.totalNs());
            }
        }
    }
    m_sampler->prepare(
        std::min(intervalFor(std::move(kernels)), static_cast<std::int64_t>(spanningIntervalNs)),
        wait);
    m_phase = Phase::Prepared;
}

void Sampling::startBurst(bool wait) {
    prepareBurst(wait);
    if (m_phase == Phase::Prepared) {
        m_log.ledger().keepRuns(m_device);
        m_sampler->trigger(wait);
        m_phase = Phase::Bursting;
        ++m_bursts;
    }
}

bool Sampling::isReady() const {
    switch (m_phase) {
    case Phase::Bursting:
        return m_sampler->isDone();
    case Phase::Sharing:
        return m_log.ledger().lastKeptStartNs(m_device) > m_samples.back().endNs;
    default:
        return false;
    }
}

void Sampling::advance() {
    while (isReady()) {
        if (m_phase == Phase::Sharing) {
            share();
        } else {
            stop();
        }
    }
}

void Sampling::stop() {
    if (!holdsCounters()) {
        return;
    }
    auto samples = m_sampler->take();
    m_access.done();
    m_nextLookNs = m_gpu.nowNs() + (lookIntervalNs << std::min(m_bursts, mostDoublings));
    if (samples && !samples->empty()) {
        m_samples = std::move(*samples);
        m_phase = Phase::Sharing;
        return;
    }
    m_phase = Phase::Idle;
    m_log.ledger().takeRuns(m_device);
    if (!samples) {
        m_hasFailed = true;
        m_outbox.warn("sampling_failed",
                      "Some kernels have no sampled values: " + sentences(samples.error()));
    }
}

void Sampling::share() {
    if (m_phase != Phase::Sharing) {
        return;
    }
    m_phase = Phase::Idle;
    const auto samples = std::exchange(m_samples, {});
    for (const auto& [shape, own] : shareSamples(samples, m_log.ledger().takeRuns(m_device))) {
        if (const auto account = m_log.ledger().account(shape);
            !account.isSampled && !account.hasAllCounters) {
            m_log.ledger().mark(shape, &ShapeAccount::isSampled);
            m_log.addValues(shape, sampledValues(own, m_log.kernelName(shape)),
                            CounterExtent::Sampled);
        }
    }
}

bool Sampling::takeCounters() {
    // The range profiler holds the hardware until it is released.
    m_access.release();
    m_hasFailed = m_access.begin() == nullptr;
    return !m_hasFailed;
}

} // namespace rafter::recorder
