#pragma once

#include "gpu/recorder/session/Gpu.h"
#include "gpu/recorder/session/KernelLedger.h"
#include "gpu/recorder/session/LaunchFilter.h"
#include "gpu/recorder/session/Outbox.h"
#include "gpu/recorder/session/RangeTracker.h"

#include <atomic>

namespace rafter::recorder {

/// What is known of a call when it is made, kept until its records arrive.
struct CallNote {
    Call::Kind kind = Call::Kind::Kernel;
    bool recorded = false;
    bool measured = false;
    std::uint32_t correlation = 0;
    std::int64_t untracedAtNs = noTime; ///< Set if the kernel will leave no record.
    std::uint32_t range = none;
    /// One kernel in one launch configuration on one GPU. Set for a kernel's call.
    std::uint32_t shape = none;
    /// The launches that share counters: those of the shape, or of one place in a repeated step.
    std::uint32_t group = none;
};

/// Joins the program's calls with the GPU's records, filters them and posts the result. Safe on any
/// thread.
class LaunchLog {
public:
    LaunchLog(Gpu& gpu, const RangeTracker& ranges, LaunchFilter filter, Outbox& outbox)
        : m_gpu(gpu), m_ranges(ranges), m_filter(std::move(filter)), m_outbox(outbox) {}

    /// What cuProfilerStart and cuProfilerStop switch.
    void setProfiling(bool on) { m_profiling = on; }
    bool isProfiling() const { return m_profiling; }

    /// Applies the filters. A `hidden` call is never recorded.
    CallNote note(const Call& call, bool hidden);

    /// Awaits the call's records.
    void expect(const CallNote& note);
    /// When the call returns. A kernel launched while tracing is paused gets no record, so it is
    /// posted now, without a duration.
    void settle(std::uint32_t correlation, bool succeeded);

    void add(const KernelRecord& record);
    void add(const TransferRecord& record);
    void addDropped(std::uint64_t count);

    /// Pauses nest.
    void pauseTracing();
    void resumeTracing();

    std::uint32_t groupInStep(std::size_t position, std::uint32_t shape);
    /// True until the shape is claimed, unless it may not be replayed.
    bool wantsCounters(std::uint32_t shape);
    void setClaimed(std::uint32_t shape, bool claimed);
    bool isCommunication(std::uint32_t shape);
    void addCounters(std::uint32_t shape, std::uint32_t group, const CounterPlan& plan,
                     std::vector<double> values);

    /// For values that were not all read from one launch.
    void addValues(std::uint32_t shape, const CounterValues& values, CounterExtent extent);

    void addCode(std::uint32_t shape, CodeProfile code);

    /// The program has made a graph that a kernel may launch.
    void noteDeviceGraph();

    /// From now on, a kernel that keeps being compiled anew under one name and configuration counts
    /// as one shape. cuDNN does that for each length of attention, and no build would live long
    /// enough for all turns.
    void poolRecompiledKernels() { m_poolsBuilds = true; }

    /// As the GPU knows it.
    std::string kernelName(std::uint32_t shape);

    KernelLedger& ledger() { return m_ledger; }

    /// From now on, any kernel may wait for another GPU or process.
    void notePeers() { m_talksToPeers = true; }
    bool talksToPeers() const { return m_talksToPeers; }

    /// Records must not be flushed from other threads between these.
    void beginReplay() { ++m_replays; }
    void endReplay() { --m_replays; }
    bool isReplaying() const { return m_replays > 0; }

    bool filterIsCounting();
    bool awaitsKernels();
    bool hasRecordedKernels();

    /// Warns of the launches that left no record, and of those that could get no counters.
    void finish(const Settings& settings);

private:
    struct KernelInfo {
        bool matchesFilter = false;
        bool isCommunication = false;
        std::uint32_t sentAs = none;
    };
    struct ShapeKey {
        std::uint32_t device = 0;
        std::uint32_t kernel = none;
        Dim3 grid{};
        Dim3 block{};
        std::uint32_t dynamicSharedBytes = 0;
        int smCount = 0;

        auto operator<=>(const ShapeKey&) const = default;
    };
    struct Shape {
        ShapeKey key;
        const void* function = nullptr;
        std::uint32_t group = none;
        LaunchConfig config; ///< Whole once a record has come.
        std::uint32_t stream = none;
        std::uint64_t invocations = 0;
        bool claimed = false;
        bool hasCounters = false;
        bool recorded = false;
        bool recordedInGraph = false;
    };

    std::uint32_t kernelNamed(std::string_view name);
    std::uint32_t shapeOf(const ShapeKey& key, const void* function);
    std::uint32_t poolOf(std::uint32_t shape) const;
    std::uint32_t newGroup(std::uint32_t standIn);
    bool passesFilter(Shape& shape);
    CallNote* findNote(std::uint32_t correlation);
    void post(const CallNote& note, std::int64_t startNs, double durationNs);
    // These first post the row that they return the index of, if it is new.
    std::uint16_t sentDevice(std::uint32_t device);
    std::uint32_t sentKernel(std::uint32_t kernel);
    std::uint32_t sentRange(std::uint32_t range);

    Gpu& m_gpu;
    const RangeTracker& m_ranges;
    std::atomic<bool> m_profiling = true;
    std::atomic<bool> m_talksToPeers = false;
    std::atomic<int> m_replays = 0;
    std::atomic<bool> m_poolsBuilds = false;
    KernelLedger m_ledger;
    std::mutex m_pauseMutex; ///< Apart from m_mutex, because CUPTI may deliver records meanwhile.
    std::atomic<int> m_pauses = 0;

    std::mutex m_mutex;
    LaunchFilter m_filter;
    Outbox& m_outbox;
    NameTable m_names;
    std::vector<KernelInfo> m_kernels;
    std::vector<Shape> m_shapes;
    std::multimap<ShapeKey, std::uint32_t> m_shapesByKey;
    std::map<std::pair<std::size_t, std::uint32_t>, std::uint32_t> m_stepGroups;
    /// A graph or a copy has any number of records, so notes are dropped only by age.
    std::unordered_map<std::uint32_t, CallNote> m_notes;
    std::unordered_map<std::uint32_t, CallNote> m_olderNotes;
    std::map<std::uint32_t, std::uint16_t> m_devices;
    std::uint32_t m_groupCount = 0;
    std::uint32_t m_sentKernels = 0;
    std::size_t m_sentRanges = 0;
    std::int64_t m_awaitedKernels = 0;
    std::uint64_t m_dropped = 0;
};

} // namespace rafter::recorder
