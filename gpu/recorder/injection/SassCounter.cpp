#include "gpu/recorder/injection/SassCounter.h"

#include "gpu/recorder/cupti/CuptiChip.h"
#include "gpu/recorder/injection/OwnCalls.h"

#include <cupti_sass_metrics.h>

#include <mutex>

namespace rafter::recorder {

namespace {

using CountField = std::optional<std::uint64_t> InstructionCounts::*;

constexpr std::array<std::pair<const char*, CountField>, 6> sassMetrics{{
    {"smsp__sass_inst_executed", &InstructionCounts::executed},
    {"smsp__sass_thread_inst_executed", &InstructionCounts::threadsExecuted},
    {"smsp__sass_sectors_mem_global", &InstructionCounts::globalSectors},
    {"smsp__sass_sectors_mem_global_ideal", &InstructionCounts::idealGlobalSectors},
    {"smsp__sass_l1tex_pipe_lsu_wavefronts_mem_shared", &InstructionCounts::sharedWavefronts},
    {"smsp__sass_l1tex_pipe_lsu_wavefronts_mem_shared_ideal",
     &InstructionCounts::idealSharedWavefronts},
}};

using FieldOfMetric = std::map<std::uint64_t, CountField>;

/// Empty until the GPU is configured. Only the holder of its counters uses it.
FieldOfMetric& fieldsOfDevice(std::uint32_t device) {
    static std::mutex mutex;
    static auto* const fields = new std::map<std::uint32_t, FieldOfMetric>;
    const std::scoped_lock lock(mutex);
    return (*fields)[device];
}

class SassCounter final : public CodeProbe {
public:
    SassCounter(Context context, std::uint32_t device)
        : m_context(static_cast<CUcontext>(context)), m_device(device),
          m_fieldOfMetric(fieldsOfDevice(device)) {}

    Result<void> start() override {
        const OwnCalls own(m_context);
        RAFTER_TRY(RAFTER_CUDA(cuCtxSynchronize)());
        if (m_fieldOfMetric.empty()) {
            RAFTER_TRY(configure());
        }
        // Without lazy patching, CUPTI gives no records.
        CUpti_SassMetricsEnable_Params enable{.structSize =
                                                  CUpti_SassMetricsEnable_Params_STRUCT_SIZE,
                                              .ctx = m_context,
                                              .enableLazyPatching = 1};
        return RAFTER_CUPTI(cuptiSassMetricsEnable)(&enable);
    }

    Result<std::vector<CodeSample>> stop() override {
        const OwnCalls own(m_context);
        auto counts = RAFTER_CUDA(cuCtxSynchronize)().and_then([this] { return read(); });
        CUpti_SassMetricsDisable_Params disable{
            .structSize = CUpti_SassMetricsDisable_Params_STRUCT_SIZE, .ctx = m_context};
        RAFTER_CUPTI(cuptiSassMetricsDisable).raw(&disable);
        return counts;
    }

private:
    /// Once for each GPU, and for good: CUPTI refuses a second configuration, even after the first
    /// is unset.
    Result<void> configure() {
        const auto chip = CuptiChip::nameOfDevice(m_device);
        RAFTER_TRY(chip);
        std::vector<CUpti_SassMetrics_Config> configs;
        for (const auto& [name, field] : sassMetrics) {
            CUpti_SassMetrics_GetProperties_Params properties{
                .structSize = CUpti_SassMetrics_GetProperties_Params_STRUCT_SIZE,
                .pChipName = chip->c_str(),
                .pMetricName = name};
            if (RAFTER_CUPTI(cuptiSassMetricsGetProperties)(&properties)) {
                configs.push_back(
                    {properties.metric.metricId, CUPTI_SASS_METRICS_OUTPUT_GRANULARITY_GPU});
                m_fieldOfMetric[properties.metric.metricId] = field;
            }
        }
        CUpti_SassMetricsSetConfig_Params config{.structSize =
                                                     CUpti_SassMetricsSetConfig_Params_STRUCT_SIZE,
                                                 .numOfMetricConfig = configs.size(),
                                                 .pConfigs = configs.data(),
                                                 .deviceIndex = m_device};
        return RAFTER_CUPTI(cuptiSassMetricsSetConfig)(&config);
    }

    Result<std::vector<CodeSample>> read() {
        CUpti_SassMetricsGetDataProperties_Params size{
            .structSize = CUpti_SassMetricsGetDataProperties_Params_STRUCT_SIZE, .ctx = m_context};
        RAFTER_TRY(RAFTER_CUPTI(cuptiSassMetricsGetDataProperties)(&size));
        std::vector<CUpti_SassMetrics_Data> records(size.numOfPatchedInstructionRecords);
        const auto valuesEach = size.numOfInstances * m_fieldOfMetric.size();
        std::vector<CUpti_SassMetrics_InstanceValue> values(records.size() * valuesEach);
        if (values.empty()) {
            return {};
        }
        for (std::size_t index = 0; index < records.size(); ++index) {
            records[index].structSize = sizeof records[index];
            records[index].pInstanceValues = &values[index * valuesEach];
        }
        CUpti_SassMetricsFlushData_Params flush{.structSize =
                                                    CUpti_SassMetricsFlushData_Params_STRUCT_SIZE,
                                                .ctx = m_context,
                                                .numOfPatchedInstructionRecords = records.size(),
                                                .numOfInstances = size.numOfInstances,
                                                .pMetricsData = records.data()};
        RAFTER_TRY(RAFTER_CUPTI(cuptiSassMetricsFlushData)(&flush));

        std::vector<CodeSample> instructions;
        for (const auto& record : records) {
            CodeSample instruction{record.cubinCrc,
                                   record.functionName == nullptr ? "" : record.functionName,
                                   record.pcOffset};
            for (const auto& value : std::span(record.pInstanceValues, valuesEach)) {
                const auto field = m_fieldOfMetric.find(value.metricId);
                if (value.value > 0 && field != m_fieldOfMetric.end()) {
                    auto& count = instruction.counts.*field->second;
                    count = count.value_or(0) + value.value;
                }
            }
            instructions.push_back(std::move(instruction));
        }
        return instructions;
    }

    CUcontext m_context;
    std::uint32_t m_device;
    FieldOfMetric& m_fieldOfMetric;
};

} // namespace

std::unique_ptr<CodeProbe> makeSassCounter(Context context, std::uint32_t device) {
    return std::make_unique<SassCounter>(context, device);
}

} // namespace rafter::recorder
