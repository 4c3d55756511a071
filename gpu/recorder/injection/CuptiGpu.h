#pragma once

#include "gpu/recorder/session/Gpu.h"

#include <mutex>

namespace rafter::recorder {

class CuptiGpu final : public Gpu {
public:
    /// Asks the driver only the first time, which must not be while CUPTI delivers records.
    DeviceEvent describe(std::uint32_t device) override;
    Result<std::unique_ptr<Chip>> openChip(std::uint32_t device) override;
    std::unique_ptr<Counters> counters(Context context, std::uint32_t device,
                                       const MetricRequest& request) override;
    std::unique_ptr<Sampler> sampler(Context context, std::uint32_t device) override;
    std::unique_ptr<CodeProbe> codeSampler(Context context) override;
    std::unique_ptr<CodeProbe> codeCounter(Context context, std::uint32_t device) override;
    std::string_view cubin(std::uint32_t module) override;
    MemoryUse memoryUse(Context context) override;
    std::int64_t nowNs() override;
    void synchronize(Context context) override;
    void traceKernels(bool on) override;
    void flushRecords(bool all) override;

private:
    std::mutex m_mutex;
    std::map<std::uint32_t, DeviceEvent> m_devices;
};

} // namespace rafter::recorder
