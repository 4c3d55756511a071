#pragma once

#include "gpu/recorder/link/Batch.h"
#include "gpu/recorder/metrics/CounterPlan.h"
#include "gpu/recorder/metrics/SamplePlan.h"
#include "gpu/recorder/metrics/TurnPlan.h"
#include "model/profile/metrics/Stall.h"

#include <memory>

// All that the recorder's logic needs of CUDA and CUPTI. injection/ implements it; tests fake it.
namespace rafter::recorder {

/// A CUDA context.
using Context = void*;

/// An API call of the program that puts work on the GPU.
struct Call {
    enum class Kind : std::uint8_t { Kernel, Graph, Transfer };

    Kind kind = Kind::Kernel;
    std::uint32_t correlation = 0; ///< Ties the call to its records.
    Context context = nullptr;
    std::uint32_t device = 0;
    // The rest is set for a kernel only.
    std::string_view name;
    const void* function = nullptr; ///< Tells apart kernels that share a name.
    Dim3 grid{};
    Dim3 block{};
    std::uint32_t dynamicSharedBytes = 0;
    const void* arguments = nullptr; ///< For Counters::launch().
    int smCount = 0;                 ///< Of its green context; 0 for the whole GPU.
};

/// A kernel that has run. A start or an end of 0 means that it was not timed.
struct KernelRecord {
    std::uint32_t correlation = 0;
    std::uint32_t device = 0;
    std::uint32_t stream = 0;
    std::string_view name;
    LaunchConfig config; ///< Has a grid and a block.
    std::uint32_t dynamicSharedBytes = 0;
    std::uint64_t startNs = 0;
    std::uint64_t endNs = 0;
};

struct TransferRecord {
    std::uint32_t correlation = 0;
    std::uint32_t device = 0;
    TransferKind kind = TransferKind::Other;
    std::uint64_t bytes = 0;
    std::uint64_t startNs = 0;
    std::uint64_t endNs = 0;
    std::uint32_t stream = none;
    std::optional<bool> isPageable;
};

enum class Replay : std::uint8_t {
    /// One start() and stop() around a launch, which CUPTI repeats for each pass.
    ByCupti,
    /// The caller repeats the same launches between start() and stop(), once for each pass. Kernel
    /// tracing must be off: its instrumentation is counted, and the FLOP counters read zero.
    ByCaller,
};

/// The hardware counters of one context. No graph may be launched between start() and stop():
/// CUPTI would drop it without an error.
class Counters {
public:
    virtual ~Counters() = default;

    /// Takes the GPU's counters, which one context on the machine can hold at a time.
    virtual Result<CounterPlan> acquire() = 0;
    /// Also ends an unfinished session.
    virtual void release() = 0;

    /// Begins a session that measures `launches` kernels.
    virtual Result<void> configure(Replay replay, std::size_t launches) = 0;
    /// The same counters, split for configureTurn(). Without `early`, that takes seconds.
    virtual Result<TurnPlan> planTurns(std::optional<TurnPlan> early) = 0;

    /// Prepares one pass with the counters of one turn, over up to `launchesPerTurn` kernels, with
    /// tracing off. Going forward through the turns is cheap, and going back is not. Between this
    /// and configure(), in either order, there must be a release().
    virtual Result<void> configureTurn(std::size_t turn) = 0;
    static constexpr std::size_t launchesPerTurn = 512;

    /// This and stop() wait for the GPU.
    virtual Result<void> start() = 0;
    /// True after the last pass.
    virtual Result<bool> stop() = 0;
    /// For each launch, its values in the order of the plan or of the turn.
    virtual Result<std::vector<std::vector<double>>> read() = 0;

    /// Empties the caches with one kernel, which a running pass measures like any other.
    virtual Result<void> flushCaches() = 0;
    /// Launches a call's kernel once more.
    virtual Result<void> launch(const Call& call) = 0;
    virtual Result<void> saveMemory() = 0;
    virtual Result<void> restoreMemory() = 0;
    virtual void discardSavedMemory() = 0;
};

struct SignalSample {
    std::int64_t startNs = 0;
    std::int64_t endNs = 0;
    SignalValues values{};
};

/// Has the hardware sample a GPU's counters for one short burst, beside the running program. It
/// never waits for the GPU. Nothing else may count meanwhile.
class Sampler {
public:
    static constexpr std::int64_t samplesPerBurst = 8000;

    virtual ~Sampler() = default;

    /// Gets ready for a burst, which takes a few tenths of a second: with `wait` at once, and
    /// otherwise in the background.
    virtual void prepare(std::int64_t intervalNs, bool wait) = 0;

    /// Starts the burst as soon as it is prepared; with `wait`, before returning.
    virtual void trigger(bool wait) = 0;

    /// Whether take() would return at once.
    virtual bool isDone() = 0;

    /// Ends the burst, if need be early. The samples are in order, on the clock of the records.
    virtual Result<std::vector<SignalSample>> take() = 0;
};

/// How often the warps were found at one instruction, or what it did.
struct CodeSample {
    std::uint32_t module = 0; ///< The checksum of the cubin.
    std::string function;
    std::uint64_t offset = 0;
    std::array<std::uint64_t, stallCount> stalls{};
    InstructionCounts counts;
};

/// Watches each instruction of the kernels that run between start() and stop(). Both wait for the
/// GPU. Nothing else may count meanwhile, and tracing must be off.
class CodeProbe {
public:
    virtual ~CodeProbe() = default;

    virtual Result<void> start() = 0;
    virtual Result<std::vector<CodeSample>> stop() = 0;
};

struct MemoryUse {
    double usedBytes = 0;
    double freeBytes = 0;
};

class Gpu {
public:
    virtual ~Gpu() = default;

    virtual DeviceEvent describe(std::uint32_t device) = 0;
    /// Does not take the GPU's counters. The chip may be used on any thread until counting ends.
    virtual Result<std::unique_ptr<Chip>> openChip(std::uint32_t device) = 0;
    virtual std::unique_ptr<Counters> counters(Context context, std::uint32_t device,
                                               const MetricRequest& request) = 0;

    virtual std::unique_ptr<Sampler> sampler(Context context, std::uint32_t device) = 0;
    /// Samples program counters and stall reasons. It never finds the kernels of a traced graph.
    virtual std::unique_ptr<CodeProbe> codeSampler(Context context) = 0;
    /// Counts what each instruction does, by patching the kernels.
    virtual std::unique_ptr<CodeProbe> codeCounter(Context context, std::uint32_t device) = 0;

    /// The code of a module that a CodeSample names. Empty unless the request needs code.
    virtual std::string_view cubin(std::uint32_t module) = 0;

    virtual MemoryUse memoryUse(Context context) = 0;

    /// On the clock of the records.
    virtual std::int64_t nowNs() = 0;
    virtual void synchronize(Context context) = 0;
    virtual void traceKernels(bool on) = 0;
    /// Delivers the records of finished work to the LaunchLog; with `all`, unfinished ones too.
    virtual void flushRecords(bool all) = 0;
};

} // namespace rafter::recorder
