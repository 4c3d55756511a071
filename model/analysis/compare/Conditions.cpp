#include "model/analysis/compare/Conditions.h"

#include "model/analysis/metrics/Thresholds.h"
#include "model/base/Units.h"

#include <fmt/core.h>

namespace rafter {
namespace {

bool differ(const std::string& first, const std::string& second) {
    return !first.empty() && !second.empty() && first != second;
}

std::string capabilityOf(ComparedRun side) {
    const auto& profile = side.run.profile();
    const auto& device = profile.devices[profile.launches.device[side.entries.front()]];
    return device.computeCapability ? "compute capability " + device.computeCapability->text() : "";
}

std::string toolOf(const Capture& capture) {
    return capture.tool.empty() ? capture.format : capture.tool;
}

struct Clock {
    double hz = missing;
    double errorPct = missing;
};

/// The clock that the GPU was set to. A launch can read lower for two reasons: it drew too much
/// power, or it is short, since its time includes a moment in which no cycles are counted.
Clock smClockOf(ComparedRun side) {
    Clock highest;
    if (!side.run.has(Metric::SmClockHz)) {
        return highest;
    }
    const auto surelyReached = [](Clock clock) { return clock.hz / (1 + clock.errorPct / 100); };
    const auto& profile = side.run.profile();
    for (const auto entry : side.entries) {
        const double launchNs = profile.launches.durationNs[entry] /
                                static_cast<double>(profile.launchCount(entry).value_or(1));
        const Clock clock{side.run.metrics(entry).raw(Metric::SmClockHz),
                          100 * thresholds::launchFloorNs / launchNs};
        if (surelyReached(clock) > known(surelyReached(highest)).value_or(0)) {
            highest = clock;
        }
    }
    return highest;
}

} // namespace

std::vector<Warning> differingConditions(ComparedRun base, ComparedRun other) {
    std::vector<Warning> warnings;
    const auto warnIf = [&](std::string_view id, std::string_view what, const std::string& first,
                            const std::string& second, std::string_view consequence) {
        if (differ(first, second) && (warnings.empty() || warnings.back().id != id)) {
            warnings.push_back({std::string(id), fmt::format("The {}: {} against {}. {}", what,
                                                             first, second, consequence)});
        }
    };
    const auto& first = base.run.profile().capture;
    const auto& second = other.run.profile().capture;

    const auto* hardware = "A change may be the hardware's, not the code's.";
    warnIf("different_gpu", "GPUs differ", base.run.deviceLabel(), other.run.deviceLabel(),
           hardware);
    warnIf("different_gpu", "GPUs differ", capabilityOf(base), capabilityOf(other), hardware);

    const auto* replay =
        first.timing() == Timing::Traced && second.timing() == Timing::Traced
            ? "Each adds its own overhead to short kernels."
            : "Replay under counters makes short kernels slower than a trace shows them.";
    warnIf("different_tools", "tools differ", toolOf(first), toolOf(second), replay);
    warnIf("different_tools", "timing differs", first.setting("timing"), second.setting("timing"),
           replay);

    const auto* scaling = "Times scale with the clock.";
    const auto before = smClockOf(base);
    const auto after = smClockOf(other);
    if (100 * std::abs(after.hz / before.hz - 1) >
        thresholds::clockDifferencePct + std::max(before.errorPct, after.errorPct)) {
        warnIf("different_clocks", "SM clocks differ", formatQuantity(before.hz, Unit::Hertz),
               formatQuantity(after.hz, Unit::Hertz), scaling);
    }
    warnIf("different_clocks", "clock control differs", first.setting("clock_control"),
           second.setting("clock_control"), scaling);
    warnIf("different_cache_mode", "cache control differs", first.setting("cache_control"),
           second.setting("cache_control"), "Kernels are slower on flushed caches.");
    return warnings;
}

} // namespace rafter
