#pragma once

#include "gpu/recorder/session/LaunchLog.h"

namespace rafter::test {

/// A GPU and its CUPTI, with the habits that were seen on an H100. A kernel launched with the
/// argument `work` takes 1000 × work ns, or 1500 × work under counters. It executes `work`
/// instructions, and reads `work` bytes from DRAM only if the caches were flushed.
///
/// While a kernel runs, the SMs are active and half full, and it reads a byte from DRAM in each
/// nanosecond. Its warps wait three cycles for memory for each instruction.
///
/// Whatever would hang a real program or spoil its results ends the process with status 99.
class FakeGpu final : public recorder::Gpu {
public:
    enum class Fault : std::uint8_t { Fine, Forbidden, EmptyRows, Untimed, NoRecords };

    recorder::LaunchLog* log = nullptr;
    Fault fault = Fault::Fine;
    bool capturing = false;
    /// How often the program's kernels have changed its memory.
    int effects = 0;
    double usedBytes = 1e9; ///< Of 80 GB.
    std::string module;     ///< The cubin of all kernels.

    void wait(double seconds) { m_clockNs += static_cast<std::uint64_t>(seconds * 1e9); }

    /// `call.arguments` points to the work, an int.
    void execute(const recorder::Call& call, bool inGraph = false);
    void copy(const recorder::Call& call, std::uint64_t bytes);

    recorder::DeviceEvent describe(std::uint32_t device) override;
    Result<std::unique_ptr<recorder::Chip>> openChip(std::uint32_t device) override;
    std::unique_ptr<recorder::Counters> counters(recorder::Context context, std::uint32_t device,
                                                 const recorder::MetricRequest& request) override;
    std::unique_ptr<recorder::Sampler> sampler(recorder::Context, std::uint32_t) override;
    std::unique_ptr<recorder::CodeProbe> codeSampler(recorder::Context) override;
    std::unique_ptr<recorder::CodeProbe> codeCounter(recorder::Context, std::uint32_t) override;
    std::string_view cubin(std::uint32_t) override { return module; }
    recorder::MemoryUse memoryUse(recorder::Context) override {
        return {usedBytes, 80e9 - usedBytes};
    }
    std::int64_t nowNs() override { return static_cast<std::int64_t>(m_clockNs); }
    void synchronize(recorder::Context context) override;
    void traceKernels(bool on) override { m_tracing = on; }
    void flushRecords(bool all) override;

private:
    class FakeCounters;
    class FakeSampler;
    class FakeCodeProbe;

    struct Run {
        std::string name;
        int work = 0;
        std::int64_t startNs = 0;
    };

    /// Only one instrument can have the hardware.
    void take(const void* instrument, std::uint32_t device = 0);
    void giveBack(const void* instrument);

    std::array<const void*, 2> m_instrumentOfDevice{};
    std::vector<Run> m_runs; ///< Since the instrument was taken.

    std::mutex m_mutex;
    std::uint64_t m_clockNs = 1'700'000'000'000'000'000;
    bool m_tracing = true;
    bool m_cold = false;
    FakeCounters* m_inPass = nullptr;
    std::vector<std::pair<std::string, recorder::KernelRecord>> m_kernels;
    std::vector<recorder::TransferRecord> m_transfers;
};

} // namespace rafter::test
