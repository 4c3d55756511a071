#include "model/import/shared/text/UnreadText.h"

#include "model/import/shared/UnknownFormat.h"
#include "model/import/shared/text/Spelling.h"

#include <algorithm>
#include <array>

namespace rafter::text {
namespace {

struct Symptom {
    std::string_view sign;
    std::string_view cause;
    std::string_view advice;
    std::string_view unless; ///< A sign that rules the cause out.
};

constexpr std::string_view noPermission =
    "no kernel was profiled: the profiler may not read the GPU's counters (ERR_NVGPUCTRPERM)";
constexpr std::string_view grantPermission =
    "Profile as root (in a container, with --cap-add SYS_ADMIN), or have the driver loaded with "
    "NVreg_RestrictProfilingToAdminUsers=0. Tracing with nsys needs no such right.";
constexpr std::string_view rocprofAdvice =
    "Open the *_kernel_trace.csv of: rocprofv3 --kernel-trace --output-format csv -- PROGRAM";
constexpr std::string_view noTable = "the table has a header but no kernels";
constexpr std::string_view noNames = "the table has no kernel names";
constexpr std::string_view checkRun = "Check that the profiler ran to its end, and export again.";

// The first whose sign is in the text wins, so causes come before their consequences.
constexpr auto symptoms = std::to_array<Symptom>({
    {"ERR_NVGPUCTRPERM", noPermission, grantPermission},
    {"permission to profile", noPermission, grantPermission},
    {"driver resource was unavailable",
     "no kernel was profiled: another program was using the GPU's counters",
     "Stop other profilers, pause DCGM with dcgmi profile --pause, and profile again."},
    {"Profiling is not supported on",
     "no kernel was profiled: the profiler does not support the GPU",
     "Use a version of Nsight Compute that lists this GPU, or nvprof for Pascal and older."},
    {"nvprof is not supported on", "no kernel was profiled: nvprof does not support the GPU",
     "Use nsys profile or ncu instead."},
    {"driver is not compatible", "no kernel was profiled: the driver is too old for the profiler",
     "Update the driver, or use an older Nsight Compute."},
    {"Failed to find metric", "no kernel was profiled: ncu did not know a metric",
     "List this GPU's metrics with ncu --query-metrics, and profile again."},
    {"returned an error code", "no kernel was profiled: the program failed",
     "Run it without the profiler first, and see the ==ERROR== lines in this file."},
    {"No kernels were profiled", "no kernel was profiled",
     "Check that the program launches kernels, and the profiler's filters on them. If a child "
     "process launches them, give ncu --target-processes all, or nvprof "
     "--profile-child-processes."},
    {"==PROF== Report: ", "the log holds no results: ncu wrote them to a report",
     "Open the .ncu-rep file that the log's \"Report:\" line names."},
    {"==ERROR==", "no kernel was profiled: ncu reported an error",
     "See the ==ERROR== lines in this file."},
    {"does not contain CUDA", "no kernel data was captured: nsys skipped its CUDA reports",
     "Record with --trace=cuda and check that the program uses the GPU. Under WSL2, use a current "
     "Nsight Systems and driver."},
    {"SKIPPED: ", "nsys skipped this report, because the run has no data for it",
     "Open the run's cuda_gpu_kern_sum report, or the folder with all its reports."},
    {"Generated result file", "the log holds no results: nvprof wrote them to a file",
     "Print them with nvprof -i FILE --log-file out.txt, and open that."},
    {"== Profiling result:", "nvprof's output has no table of kernels with their names",
     "Keep all that nvprof prints to standard error, or use its --log-file."},
    {".nsys-rep", "the log holds no kernel table",
     "Open the .nsys-rep file, or the output of nsys stats -r cuda_gpu_kern_sum on it."},
    {"\"Address\",\"Source\"", "the file is ncu's source page, which has no totals for a launch",
     "Open the report itself, or the output of ncu --import REPORT --page raw --csv."},
    {"Sass source is not available",
     "the file is ncu's source page, which has no totals for a launch",
     "Open the report itself, or the output of ncu --import REPORT --page raw --csv."},
    {"Counter_Name", "the file holds rocprof's counters, which Rafter does not read",
     rocprofAdvice},
    {"BeginNs", "the file is from rocprof 1 or 2, which Rafter does not read", rocprofAdvice},
    {"TotalDurationNs", "the file holds rocprof's statistics, which Rafter does not read",
     rocprofAdvice},
    {"Start_Timestamp", "the file is one of rocprof's traces, but not that of the kernels",
     rocprofAdvice},
    {"Cpu_Cores_Count", "the file is rocprof's list of agents", rocprofAdvice},
    {"rocprofiler-sdk-tool", "the file is rocprof's JSON, which Rafter does not read",
     rocprofAdvice},
    {"Process Name", "the table has no kernel names: it lacks the \"Kernel Name\" column",
     "Export it again with that column.", "Kernel Name"},
    {"\"traceEvents\"", "the file holds a JSON trace, but in UTF-16 or behind other content",
     "Save the trace alone as UTF-8, for example with iconv -f UTF-16 -t UTF-8."},
    {"==PROF==", "the log ends before ncu printed any result",
     "Let ncu finish, and keep its standard output, or use ncu -o to write a report."},
    {"Kernel Name", noTable, checkRun},
    {"kernel_name", "the table has no kernels, or lacks the columns of a summary CSV",
     "A summary CSV needs kernel_name, and gpu_time_duration_ns or time_ms."},
    {"gpu_time_duration_ns", noNames, "Keep the kernel_name column of the summary CSV."},
    {"Process ID", noNames, "Keep the \"Kernel Name\" column of ncu's CSV."},
    {"Function Name", noTable, checkRun},
    {"Metric Value", noNames,
     "Keep the \"Kernel Name\" column, or the line that names each kernel."},
    {"(ns)", "the file has no table of kernels, CUDA calls, copies or NVTX ranges",
     "Open the output of nsys stats -r cuda_gpu_kern_sum, with its Name column and header."},
});

} // namespace

tl::unexpected<Error> failWithoutKernels(std::string_view text, std::span<const Warning> warnings,
                                         std::string_view head) {
    if (std::ranges::find(warnings, "truncated", &Warning::id) != warnings.end()) {
        return fail("the file is cut off before its first whole kernel",
                    "Wait until it is fully written, or copy it again.");
    }
    if (const auto skipped = std::ranges::find(warnings, "skipped_rows", &Warning::id);
        skipped != warnings.end()) {
        return fail("no row of the table could be read", skipped->message + " Export it again.");
    }
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        return failUnknownFormat({});
    }
    for (const auto& [sign, cause, advice, unless] : symptoms) {
        if (holds(text, sign) && (unless.empty() || !holds(text, unless))) {
            return fail(std::string(cause), std::string(advice));
        }
    }
    return failUnknownFormat(head);
}

} // namespace rafter::text
