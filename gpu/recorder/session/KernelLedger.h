#pragma once

#include "model/base/Missing.h"

#include <cmath>
#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <vector>

namespace rafter::recorder {

/// What is known of one shape: a kernel in one launch configuration on one GPU.
struct ShapeAccount {
    std::uint32_t device = 0;
    std::uint32_t kernel = none;
    bool mayBeCounted = false; ///< It passes the name filter and is no communication kernel.
    std::uint64_t calls = 0;   ///< Also those before the recording began. A graph makes none.

    // Of the recorded launches. A position counts the recorded calls of all shapes, from 1.
    std::uint64_t recordedCalls = 0;
    std::uint64_t lastPosition = 0;
    std::uint64_t longestGap = 0; ///< The most positions from one of its calls to the next.
    std::uint64_t lastGap = 0;
    std::uint64_t timedLaunches = 0;
    double timedNs = 0;
    double timedNsSquared = 0;

    bool isSampled = false;
    bool hasSomeCounters = false;
    bool hasAllCounters = false;

    double meanNs() const {
        return timedLaunches == 0 ? 0 : timedNs / static_cast<double>(timedLaunches);
    }

    /// The standard deviation of its times.
    double spreadNs() const {
        const auto count = static_cast<double>(std::max<std::uint64_t>(timedLaunches, 1));
        return std::sqrt(std::max(timedNsSquared / count - meanNs() * meanNs(), 0.0));
    }

    /// Its GPU time so far, with the mean for each launch that was not timed.
    double totalNs() const {
        return meanNs() * static_cast<double>(std::max(timedLaunches, recordedCalls));
    }
};

/// When a kernel ran. `shape` is `none` for one that is not recorded.
struct KernelRun {
    std::uint32_t shape = none;
    std::int64_t startNs = 0;
    std::int64_t endNs = 0;
};

/// What each kernel has cost and how it repeats, from which counting is planned. Safe on any
/// thread.
class KernelLedger {
public:
    /// For the next shape.
    void open(const ShapeAccount& account);

    void addCall(std::uint32_t shape, bool recorded);
    void addRun(std::uint32_t device, const KernelRun& run);
    void mark(std::uint32_t shape, bool ShapeAccount::* flag);

    ShapeAccount account(std::uint32_t shape) const;

    /// By shape.
    std::vector<ShapeAccount> accounts() const;

    std::uint64_t position() const;

    /// Of the latest recorded calls, in order. Only some thousands are kept.
    std::vector<std::uint32_t> recentShapes(std::size_t count) const;

    /// True once the program has gone on for a while without a new kernel, so that the costs so far
    /// say something of those to come.
    bool hasSettled() const;

    /// Of the latest kernels, recorded or not.
    std::vector<double> recentDurationsNs() const;

    /// Keeps a GPU's runs from now until takeRuns().
    void keepRuns(std::uint32_t device);

    /// When the latest of the kept runs started.
    std::int64_t lastKeptStartNs(std::uint32_t device) const;
    std::vector<KernelRun> takeRuns(std::uint32_t device);

private:
    mutable std::mutex m_mutex;
    std::vector<ShapeAccount> m_accounts;
    std::set<std::uint32_t> m_kernels;
    std::set<std::uint32_t> m_recordedKernels;
    std::uint64_t m_position = 0;
    std::uint64_t m_lastNewPosition = 0;
    bool m_hasSettled = false;
    std::deque<std::uint32_t> m_recentShapes;
    std::deque<double> m_recentNs;
    std::map<std::uint32_t, std::vector<KernelRun>> m_runs;
};

} // namespace rafter::recorder
