#include "gpu/recorder/session/Sampling.h"

#include "gpu/recorder/session/SampleShares.h"
#include "model/profile/metrics/SampledColumns.h"

#include <algorithm>
#include <numeric>

namespace rafter::recorder {

namespace {

constexpr double shortestIntervalNs = 1000;
constexpr double longestIntervalNs = 20'000;
constexpr double firstIntervalNs = 2000;
constexpr double samplesPerShortKernel = 7;

constexpr double leastShareForBurst = 0.02;
constexpr double leastShareForStalls = 0.1;
constexpr std::int64_t lookIntervalNs = 100'000'000;
constexpr int mostDoublings = 7;

constexpr std::int64_t stallStretchNs = 500'000'000;
constexpr int mostStallRounds = 3;
constexpr std::uint32_t stallPeriodLog2 = 13;
constexpr double leastStallSamples = 200;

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
    m_hasLooked = true;
    const auto accounts = m_log.ledger().accounts();
    double totalNs = 0;
    double unsampledNs = 0;
    double withoutStallsNs = 0;
    for (std::uint32_t shape = 0; shape < accounts.size(); ++shape) {
        const auto& account = accounts[shape];
        const double ns = account.device == m_device ? account.totalNs() : 0;
        totalNs += ns;
        unsampledNs += needsSamples(account) ? ns : 0;
        withoutStallsNs += account.hasSomeCounters || m_hasStalls.contains(shape) ? 0 : ns;
    }
    // Kernels that never run again stay unsampled, so stalls do not wait for all the bursts.
    m_wantsStalls = withoutStallsNs > leastShareForStalls * totalNs &&
                    m_stallRounds < std::min(mostStallRounds, m_bursts);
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

void Sampling::startStalls() {
    m_wantsStalls = false;
    ++m_stallRounds;
    if (!takeCounters()) {
        return;
    }
    if (const auto started = m_codeSampler->start(stallPeriodLog2)) {
        m_phase = Phase::Stalls;
        m_stallsEndNs = m_gpu.nowNs() + stallStretchNs;
    } else {
        m_stallRounds = mostStallRounds;
        m_access.done();
        warnOfStalls(started.error());
    }
}

bool Sampling::isReady() const {
    switch (m_phase) {
    case Phase::Bursting:
        return m_sampler->isDone();
    case Phase::Sharing:
        return m_log.ledger().lastKeptStartNs(m_device) > m_samples.back().endNs;
    case Phase::Stalls:
        return m_gpu.nowNs() > m_stallsEndNs;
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
    if (m_phase == Phase::Stalls) {
        endStalls();
    } else if (holdsCounters()) {
        endBurst();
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

void Sampling::endBurst() {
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
        giveUp(samples.error());
    }
}

void Sampling::endStalls() {
    const auto samples = m_codeSampler->stop();
    m_access.done();
    m_phase = Phase::Idle;
    if (!samples) {
        giveUp(samples.error());
        return;
    }
    std::map<std::string, std::array<double, stallCount>> stallsOfKernel;
    for (const auto& sample : *samples) {
        auto& stalls = stallsOfKernel[sample.function];
        for (std::size_t reason = 0; reason < stallCount; ++reason) {
            stalls[reason] += static_cast<double>(sample.stalls[reason]);
        }
    }
    m_gpu.flushRecords(false);
    const auto accounts = m_log.ledger().accounts();
    for (std::uint32_t shape = 0; shape < accounts.size(); ++shape) {
        const auto found = stallsOfKernel.find(m_log.kernelName(shape));
        if (found == stallsOfKernel.end() || accounts[shape].device != m_device ||
            accounts[shape].timedLaunches == 0 || accounts[shape].hasAllCounters) {
            continue;
        }
        // A warp is `selected` for exactly one cycle of each instruction.
        const auto& stalls = found->second;
        const double selected = stalls[findStall("selected").value_or(0)];
        if (selected > 0 && std::reduce(stalls.begin(), stalls.end()) >= leastStallSamples) {
            CounterValues values;
            for (std::size_t reason = 0; reason < stallCount; ++reason) {
                values[sampledColumn(stallMetric(reason))] = stalls[reason] / selected;
            }
            m_hasStalls.insert(shape);
            m_log.addValues(shape, values, CounterExtent::Sampled);
        }
    }
    if (m_hasStalls.empty()) {
        warnOfStalls({samples->empty() ? "CUPTI gave no samples of the program counter"
                                       : "too few of CUPTI's samples fell in a recorded kernel"});
    }
}

void Sampling::warnOfStalls(const Error& error) {
    m_outbox.warn("sampling_failed", "Some kernels have no stall reasons: " + sentences(error));
}

void Sampling::giveUp(const Error& error) {
    m_hasFailed = true;
    m_wantsStalls = false;
    m_outbox.warn("sampling_failed", "Some kernels have no sampled values: " + sentences(error));
}

} // namespace rafter::recorder
