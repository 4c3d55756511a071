// A CUPTI that reports launches, and is so slow to plan counters that a program ends meanwhile.
#include "tests/gpu/injection/StandInCupti.h"

#include <cupti.h>
#include <cupti_profiler_host.h>
#include <cupti_profiler_target.h>
#include <cupti_target.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <thread>

namespace {

constexpr auto launchId = CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel;
constexpr std::chrono::milliseconds answerTime(20);

CUpti_CallbackFunc subscriber = nullptr;
void* subscriberData = nullptr;
std::atomic<bool> isPlanning = false;
std::atomic<bool> isTornDown = false;

CUptiResult answerSlowly() {
    isPlanning = isPlanning || gettid() != getpid();
    std::this_thread::sleep_for(answerTime);
    if (isTornDown) {
        std::_Exit(99);
    }
    return CUPTI_SUCCESS;
}

} // namespace

void rafter::test::launchKernel() {
    static std::uint32_t correlation = 0;
    std::uint64_t kept = 0;
    CUresult result = CUDA_SUCCESS;
    const cuLaunchKernel_params parameters{};
    CUpti_CallbackData call{.functionName = "cuLaunchKernel",
                            .functionParams = &parameters,
                            .functionReturnValue = &result,
                            .symbolName = "kernel",
                            .context = reinterpret_cast<CUcontext>(&correlation),
                            .correlationData = &kept,
                            .correlationId = ++correlation};
    for (const auto site : {CUPTI_API_ENTER, CUPTI_API_EXIT}) {
        call.callbackSite = site;
        subscriber(subscriberData, CUPTI_CB_DOMAIN_DRIVER_API, launchId, &call);
    }
}

void rafter::test::awaitPlanning() {
    while (!isPlanning) {
        std::this_thread::yield();
    }
}

void rafter::test::tearDown() {
    isTornDown = true;
    std::this_thread::sleep_for(3 * answerTime);
}

CUptiResult cuptiGetVersion(std::uint32_t* version) {
    *version = CUPTI_API_VERSION;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle*, CUpti_CallbackFunc callback, void* userdata) {
    subscriber = callback;
    subscriberData = userdata;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiGetCallbackName(CUpti_CallbackDomain, std::uint32_t cbid, const char** name) {
    *name = cbid == launchId ? "cuLaunchKernel" : nullptr;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiEnableCallback(std::uint32_t, CUpti_SubscriberHandle, CUpti_CallbackDomain,
                                CUpti_CallbackId) {
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc,
                                           CUpti_BuffersCallbackCompleteFunc) {
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind) {
    return CUPTI_SUCCESS;
}

CUptiResult cuptiProfilerInitialize(CUpti_Profiler_Initialize_Params*) {
    return CUPTI_SUCCESS;
}

CUptiResult cuptiDeviceGetChipName(CUpti_Device_GetChipName_Params* pParams) {
    pParams->pChipName = "FAKE1";
    return CUPTI_SUCCESS;
}

CUptiResult cuptiProfilerHostInitialize(CUpti_Profiler_Host_Initialize_Params*) {
    // As CUPTI does, it sets up at the first call what exit() then destroys.
    static const int registered = std::atexit(rafter::test::tearDown);
    return registered == 0 ? answerSlowly() : CUPTI_ERROR_UNKNOWN;
}

CUptiResult cuptiProfilerHostGetBaseMetrics(CUpti_Profiler_Host_GetBaseMetrics_Params* pParams) {
    static std::array names{"gpu__time_duration",  "dram__bytes_read",   "dram__bytes_write",
                            "smsp__inst_executed", "sm__cycles_elapsed", "sm__warps_active"};
    pParams->ppMetricNames = names.data();
    pParams->numMetrics = names.size();
    return CUPTI_SUCCESS;
}

CUptiResult cuptiProfilerHostGetSubMetrics(CUpti_Profiler_Host_GetSubMetrics_Params*) {
    return answerSlowly();
}
