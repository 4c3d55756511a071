#pragma once

#include "model/base/Result.h"

#include <optional>

// Why a machine cannot record, told from plain facts so that it can be tested anywhere.
namespace rafter::recorder {

struct DriverFacts {
    bool loaded = false;
    std::string initError; ///< The name of cuInit's error; empty if it succeeded.
    int gpuCount = 0;
    bool underWsl = false;
};

Result<void> checkDriver(const DriverFacts& driver);

/// `version` is CUPTI's API version, or empty if no copy was found. `driverVersion` is as
/// cuDriverGetVersion gives it, or 0.
Result<void> checkCupti(std::optional<std::uint32_t> version, int driverVersion);

/// For a CUPTI that passes checkCupti().
Result<void> checkCuptiHasCounters(std::uint32_t version);

/// What a CUPTI call's error, such as "CUPTI_ERROR_HARDWARE_BUSY", means for the user.
Error explainCuptiError(std::string_view function, std::string_view errorName);

/// "12.6" for 12060.
std::string cudaVersionText(int version);

bool runsUnderWsl();
Error wslError();

} // namespace rafter::recorder
