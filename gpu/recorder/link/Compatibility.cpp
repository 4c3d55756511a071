#include "gpu/recorder/link/Compatibility.h"

#include "model/base/Ascii.h"

#include <sys/utsname.h>

#include <array>

namespace rafter::recorder {
namespace {

// CUPTI's API versions: small numbers up to CUDA 12, and 10000 x major + 100 x minor from 13 on.
constexpr std::uint32_t cupti12 = 18;
constexpr std::uint32_t cuptiWithRangeProfiler = 24;
constexpr std::uint32_t perMajor = 10000;
constexpr int newestMajor = 13;

struct Explanation {
    std::string_view errorName;
    const char* cause;
    const char* advice;
};

constexpr const char* howToGetPermission =
    "Run as root, start a container with --cap-add SYS_ADMIN, or have the host's owner load the "
    "driver with NVreg_RestrictProfilingToAdminUsers=0.";

constexpr std::array explanations{
    Explanation{"CUPTI_ERROR_INSUFFICIENT_PRIVILEGES",
                "this user may not read the GPU's counters (ERR_NVGPUCTRPERM)", howToGetPermission},
    Explanation{"CUPTI_ERROR_VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES",
                "this virtual GPU may not read counters",
                "Have the host's owner turn on profiling for the virtual machine."},
    Explanation{"CUPTI_ERROR_HARDWARE_BUSY",
                "another program holds the GPU's counters, usually DCGM or another profiler",
                "Run `dcgmi profile --pause`, or end the other profiler, and record again."},
    Explanation{"CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED",
                "another profiler, such as torch.profiler or nsys, already uses CUPTI in the "
                "program",
                "Turn that profiler off, and record again."},
    Explanation{"CUPTI_ERROR_WSL_DEVICE_NOT_SUPPORTED", "CUPTI cannot profile this GPU under WSL2",
                "Allow counters in the NVIDIA Control Panel on Windows, or record on Linux."},
    Explanation{"CUPTI_ERROR_MIG_DEVICE_NOT_SUPPORTED", "CUPTI cannot profile this MIG instance",
                "Record on a whole GPU."},
    Explanation{"CUPTI_ERROR_INVALID_DEVICE", "this CUPTI does not support the GPU",
                "Use a CUPTI as new as the driver."},
    Explanation{"CUPTI_ERROR_OUT_OF_MEMORY", "there is too little free memory to profile",
                "Run a smaller batch, or use --step, which saves no copy of the GPU's memory."},
};

} // namespace

Result<void> checkDriver(const DriverFacts& driver) {
    if (driver.loaded && driver.initError.empty() && driver.gpuCount > 0) {
        return {};
    }
    if (driver.underWsl) {
        return tl::unexpected(wslError());
    }
    if (!driver.loaded || driver.initError == "CUDA_ERROR_STUB_LIBRARY") {
        return fail("no NVIDIA driver was found (libcuda.so.1)",
                    "Record on a machine with an NVIDIA GPU; a container needs --gpus all. The "
                    "file then opens anywhere.");
    }
    if (driver.initError.empty() || driver.initError == "CUDA_ERROR_NO_DEVICE") {
        return fail("the NVIDIA driver sees no GPU", "Check nvidia-smi and CUDA_VISIBLE_DEVICES.");
    }
    return fail("the NVIDIA driver does not start: " + driver.initError,
                "Check that nvidia-smi works.");
}

Result<void> checkCupti(std::optional<std::uint32_t> version, int driverVersion) {
    constexpr const char* howToChoose =
        "Install the CUDA toolkit 12.6 to 13.x, or set RAFTER_CUPTI to the path of its libcupti.";
    if (!version) {
        return fail("CUPTI (libcupti.so.13 or libcupti.so.12) was not found", howToChoose);
    }
    const int major = *version < perMajor ? 12 : static_cast<int>(*version / perMajor);
    if (*version < cupti12) {
        return fail("CUPTI is too old: it comes from before CUDA 12", howToChoose);
    }
    if (major > newestMajor) {
        return fail("CUPTI " + std::to_string(major) + " is too new for this Rafter",
                    "Update Rafter.");
    }
    if (driverVersion > 0 && major > driverVersion / 1000) {
        return fail("CUPTI " + std::to_string(major) + " is too new for the driver, which is for " +
                        "CUDA " + cudaVersionText(driverVersion),
                    "Update the driver, or set RAFTER_CUPTI to the path of an older libcupti.");
    }
    return {};
}

Result<void> checkCuptiHasCounters(std::uint32_t version) {
    if (version < cuptiWithRangeProfiler) {
        return fail("CUPTI is too old for counters: they need that of CUDA 12.6 or newer",
                    "Update the toolkit or the program's own CUPTI, or record with --set time.");
    }
    return {};
}

Error explainCuptiError(std::string_view function, std::string_view errorName) {
    for (const auto& explanation : explanations) {
        if (explanation.errorName == errorName) {
            return {explanation.cause, explanation.advice};
        }
    }
    return {std::string(function) + " failed with " + std::string(errorName)};
}

std::string cudaVersionText(int version) {
    return std::to_string(version / 1000) + '.' + std::to_string(version % 1000 / 10);
}

bool runsUnderWsl() {
    utsname system{};
    return uname(&system) == 0 && text::holds(system.release, "microsoft");
}

Error wslError() {
    return {"the GPU cannot be profiled under WSL2 here",
            "Update the Windows driver and allow counters in the NVIDIA Control Panel, or record "
            "on Linux."};
}

} // namespace rafter::recorder
