#include "gpu/recorder/cupti/CuptiChip.h"

#include "gpu/recorder/cupti/Libraries.h"

#include <cupti_profiler_host.h>
#include <cupti_profiler_target.h>
#include <cupti_target.h>

#include <algorithm>

namespace rafter::recorder {
namespace {

Result<void> requireCounters() {
    return loadCupti().and_then(checkCuptiHasCounters);
}

/// Empty if CUPTI does not say.
std::vector<std::string> supportedChips() {
    CUpti_Profiler_Host_GetSupportedChips_Params chips{
        CUpti_Profiler_Host_GetSupportedChips_Params_STRUCT_SIZE};
    RAFTER_CUPTI(cuptiProfilerHostGetSupportedChips).raw(&chips);
    return {chips.ppChipNames, chips.ppChipNames + chips.numChips};
}

Result<std::size_t> makeConfigImage(CUpti_Profiler_Host_Object* host,
                                    std::span<const std::vector<std::string>> groups,
                                    std::vector<std::uint8_t>& configImage) {
    for (const auto& group : groups) {
        auto names = cuptiNames(group);
        CUpti_Profiler_Host_ConfigAddMetrics_Params added{
            .structSize = CUpti_Profiler_Host_ConfigAddMetrics_Params_STRUCT_SIZE,
            .pHostObject = host,
            .ppMetricNames = names.data(),
            .numMetrics = names.size()};
        RAFTER_TRY(RAFTER_CUPTI(cuptiProfilerHostConfigAddMetrics)(&added));
    }

    CUpti_Profiler_Host_GetConfigImageSize_Params size{
        .structSize = CUpti_Profiler_Host_GetConfigImageSize_Params_STRUCT_SIZE,
        .pHostObject = host};
    RAFTER_TRY(RAFTER_CUPTI(cuptiProfilerHostGetConfigImageSize)(&size));
    configImage.resize(size.configImageSize);
    CUpti_Profiler_Host_GetConfigImage_Params image{
        .structSize = CUpti_Profiler_Host_GetConfigImage_Params_STRUCT_SIZE,
        .pHostObject = host,
        .configImageSize = configImage.size(),
        .pConfigImage = configImage.data()};
    RAFTER_TRY(RAFTER_CUPTI(cuptiProfilerHostGetConfigImage)(&image));

    CUpti_Profiler_Host_GetNumOfPasses_Params passes{
        .structSize = CUpti_Profiler_Host_GetNumOfPasses_Params_STRUCT_SIZE,
        .configImageSize = configImage.size(),
        .pConfigImage = configImage.data()};
    RAFTER_TRY(RAFTER_CUPTI(cuptiProfilerHostGetNumOfPasses)(&passes));
    return passes.numOfPasses;
}

} // namespace

std::vector<const char*> cuptiNames(const std::vector<std::string>& names) {
    std::vector<const char*> pointers(names.size());
    std::ranges::transform(names, pointers.begin(), [](const auto& name) { return name.c_str(); });
    return pointers;
}

Result<std::unique_ptr<CuptiChip>> CuptiChip::open(const std::string& name, Use use,
                                                   std::vector<std::uint8_t> availability) {
    RAFTER_TRY(requireCounters());
    auto chip = std::make_unique<CuptiChip>(name, use, std::move(availability));
    const auto opened = chip->newHost();
    if (!opened) {
        const auto chips = supportedChips();
        if (chips.empty() || std::ranges::find(chips, name) != chips.end()) {
            return tl::unexpected(opened.error());
        }
        std::string known;
        for (const auto& other : chips) {
            known += (known.empty() ? "" : ", ") + other;
        }
        return fail("this CUPTI knows no chip " + name, "It knows " + known + '.');
    }
    chip->m_host = *opened;
    RAFTER_TRY(chip->readBaseMetrics());
    return chip;
}

Result<std::string> CuptiChip::nameOfDevice(std::uint32_t device) {
    RAFTER_TRY(requireCounters());
    CUpti_Profiler_Initialize_Params profiler{CUpti_Profiler_Initialize_Params_STRUCT_SIZE};
    RAFTER_TRY(RAFTER_CUPTI(cuptiProfilerInitialize)(&profiler));
    CUpti_Device_GetChipName_Params chip{.structSize = CUpti_Device_GetChipName_Params_STRUCT_SIZE,
                                         .deviceIndex = device};
    RAFTER_TRY(RAFTER_CUPTI(cuptiDeviceGetChipName)(&chip));
    return chip.pChipName;
}

Result<CuptiChip::Host> CuptiChip::newHost() const {
    // The size is that of CUDA 12.6. Newer headers add fields, which older libraries refuse.
    CUpti_Profiler_Host_Initialize_Params host{
        .structSize =
            CUPTI_PROFILER_STRUCT_SIZE(CUpti_Profiler_Host_Initialize_Params, pHostObject),
        .profilerType = m_use == Use::Samples ? CUPTI_PROFILER_TYPE_PM_SAMPLING
                                              : CUPTI_PROFILER_TYPE_RANGE_PROFILER,
        .pChipName = m_name.c_str(),
        .pCounterAvailabilityImage = m_availability.empty() ? nullptr : m_availability.data()};
    RAFTER_TRY(RAFTER_CUPTI(cuptiProfilerHostInitialize)(&host));
    return Host(host.pHostObject, [](CUpti_Profiler_Host_Object* object) {
        CUpti_Profiler_Host_Deinitialize_Params end{
            .structSize = CUpti_Profiler_Host_Deinitialize_Params_STRUCT_SIZE,
            .pHostObject = object};
        RAFTER_CUPTI(cuptiProfilerHostDeinitialize).raw(&end);
    });
}

bool CuptiChip::has(const std::string& metric) const {
    const auto dot = metric.find('.');
    const auto base = m_typeOfMetric.find(metric.substr(0, dot));
    if (dot == std::string::npos || base == m_typeOfMetric.end()) {
        return false;
    }
    // CUPTI 12 takes only a whole name here.
    CUpti_Profiler_Host_GetSubMetrics_Params suffixes{
        .structSize = CUpti_Profiler_Host_GetSubMetrics_Params_STRUCT_SIZE,
        .pHostObject = m_host.get(),
        .metricType = static_cast<CUpti_MetricType>(base->second),
        .pMetricName = metric.c_str()};
    RAFTER_CUPTI(cuptiProfilerHostGetSubMetrics).raw(&suffixes);
    const auto wanted = std::string_view(metric).substr(dot);
    return std::ranges::any_of(std::span(suffixes.ppSubMetrics, suffixes.numOfSubmetrics),
                               [&](const char* suffix) { return suffix == wanted; });
}

std::size_t CuptiChip::passesOf(const std::vector<std::string>& metrics) const {
    std::vector<std::uint8_t> image;
    return newHost()
        .and_then(
            [&](const Host& host) { return makeConfigImage(host.get(), {&metrics, 1}, image); })
        .value_or(0);
}

Result<std::size_t> CuptiChip::schedule(const std::vector<std::string>& metrics) {
    return scheduleEach({metrics});
}

Result<std::size_t> CuptiChip::scheduleEach(const std::vector<std::vector<std::string>>& groups) {
    return makeConfigImage(m_host.get(), groups, m_configImage);
}

Result<std::vector<double>> CuptiChip::evaluate(std::span<const char*> metrics,
                                                std::span<const std::uint8_t> counterData,
                                                std::size_t range) {
    std::vector<double> values(metrics.size());
    CUpti_Profiler_Host_EvaluateToGpuValues_Params evaluation{
        .structSize = CUpti_Profiler_Host_EvaluateToGpuValues_Params_STRUCT_SIZE,
        .pHostObject = m_host.get(),
        .pCounterDataImage = counterData.data(),
        .counterDataImageSize = counterData.size(),
        .rangeIndex = range,
        .ppMetricNames = metrics.data(),
        .numMetrics = metrics.size(),
        .pMetricValues = values.data()};
    RAFTER_TRY(RAFTER_CUPTI(cuptiProfilerHostEvaluateToGpuValues)(&evaluation));
    return values;
}

Result<void> CuptiChip::readBaseMetrics() {
    for (const auto type :
         {CUPTI_METRIC_TYPE_COUNTER, CUPTI_METRIC_TYPE_RATIO, CUPTI_METRIC_TYPE_THROUGHPUT}) {
        CUpti_Profiler_Host_GetBaseMetrics_Params list{
            .structSize = CUpti_Profiler_Host_GetBaseMetrics_Params_STRUCT_SIZE,
            .pHostObject = m_host.get(),
            .metricType = type};
        RAFTER_TRY(RAFTER_CUPTI(cuptiProfilerHostGetBaseMetrics)(&list));
        for (const char* metric : std::span(list.ppMetricNames, list.numMetrics)) {
            m_baseMetrics.emplace_back(metric);
            m_typeOfMetric.emplace(metric, type);
        }
    }
    return {};
}

} // namespace rafter::recorder
