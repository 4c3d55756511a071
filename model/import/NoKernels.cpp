#include "model/import/NoKernels.h"

#include "model/base/Ascii.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter {
namespace {

bool launchesKernels(std::string_view function) {
    return text::holds(function, "Launch") && !text::holds(function, "HostFunc");
}

std::string whyMissing(const Profile& profile) {
    std::uint64_t launchCalls = 0;
    for (const auto& total : profile.apiTotals) {
        launchCalls += launchesKernels(total.name) ? total.calls.value_or(0) : 0;
    }
    const auto profiler = profile.capture.profiler();
    if (launchCalls > 0) {
        return fmt::format(
            "{} {} made, but no kernel data was captured. Either the kernels are in another "
            "report of this run, or the profiler could not trace the GPU, which is common under "
            "WSL2 and when it is older than the driver. Open the run's other reports too, or "
            "update the profiler and driver and record again.",
            launchCalls, launchCalls == 1 ? "launch was" : "launches were");
    }
    if (profiler == Profiler::Pytorch) {
        return "No kernel was traced. Record with ProfilerActivity.CUDA among the activities, and "
               "check that the model runs on the GPU.";
    }
    if (profiler == Profiler::Xla) {
        return "No kernel was traced. Check that the program runs on a GPU, and that the profiler "
               "finds CUPTI.";
    }
    if (profiler == Profiler::Ncu) {
        return "No kernel was profiled. Check ncu's --kernel-name and --launch-skip filters, and "
               "add --target-processes all if a child process launches the kernels.";
    }
    return "No kernel data is in this file. Open the run's cuda_gpu_kern_sum report or its SQLite "
           "export. If those are empty too, the GPU was not traced: record with --trace=cuda, and "
           "under WSL2 with a current Nsight Systems and driver.";
}

} // namespace

Result<void> explainMissingKernels(Profile& profile) {
    if (!profile.launches.empty()) {
        return {};
    }
    const auto given = std::ranges::find(profile.warnings, "no_kernels", &Warning::id);
    const bool explained = given != profile.warnings.end();
    if (profile.apiTotals.empty() && profile.rangeTotals.empty() && profile.transfers.empty()) {
        if (profile.has(Caveat::Truncated)) {
            return fail("the file is cut off before its first kernel",
                        "Wait until it is fully written, or copy it again.");
        }
        return fail("the file holds no kernels", explained ? given->message : whyMissing(profile));
    }
    if (!explained) {
        profile.warnings.push_back(
            {"no_kernels", profile.has(Caveat::Truncated)
                               ? "The file is cut off before its first kernel. Copy it again."
                               : whyMissing(profile)});
    }
    return {};
}

} // namespace rafter
