#pragma once

#include "model/analysis/Bound.h"
#include "model/analysis/findings/Finding.h"
#include "model/base/Units.h"
#include "model/profile/code/CodeProfile.h"
#include "model/profile/metrics/Precision.h"
#include "model/profile/names/KernelRole.h"

namespace rafter {

inline constexpr double bytesInSector = 32;

/// For a sentence: "89.0 %", or "about 89.0 %" for an estimate.
std::string markedText(const MetricValues& metrics, Metric metric);

/// The launches of one kernel with one configuration, as a rule sees them.
struct Suspect {
    const Kernel& kernel;
    const Device& device;
    const LaunchConfig& config; ///< Empty if the source has none.
    MetricValues metrics;
    Bound bound = Bound::Unknown;
    double runSharePct = missing; ///< Of the kernel, with all its configurations.
    Role role = Role::Plain;
    bool fromLibrary = false;
    bool coldCaches = false; ///< All that a launch reads first comes from DRAM.
    double launchNs = missing;
    double launches = 1; ///< Counts and bytes in `metrics` are totals over them.

    /// Missing where the source lacks it, so that every comparison with it is false.
    double operator[](Metric metric) const { return metrics.raw(metric); }

    std::string text(Metric metric) const { return markedText(metrics, metric); }

    /// The share of the time that the busiest of these units needs at its attainable rate.
    double floorOf(std::initializer_list<Metric> throughputsPct) const;

    /// The share of the time that is left when a rewrite lifts the load from a unit this busy.
    static double afterRewrite(double busyPct);

    /// Whether global accesses need few of the sectors that they touch, in a way that costs time.
    /// Sectors that never leave L1 cost only if L1 is busy, and a warp takes more than a pass for
    /// them.
    bool scatters() const;

    /// The bytes of the sectors that coalesced global accesses would touch.
    double neededBytes() const;

    /// A stall reason's share of all, in percent.
    double stallPct(std::string_view reason) const;

    /// The metrics that have a value, and then `derived`.
    std::vector<Observation> observe(std::initializer_list<Metric> counted,
                                     std::vector<Observation> derived = {}) const;

    /// The device's peak operations a second.
    double peak(Precision precision) const;
};

/// What a rule found. Shares are of the launch's time, from 0 to 1.
struct Waste {
    double remaining = 1; ///< After the fix, if nothing else were in the way.
    double floor = 0;     ///< What the units that the fix leaves alone need anyway.
    std::string evidence;
    std::string advice;
    std::vector<Observation> observations;
};

/// How much of a fault an instruction shows, in any unit.
using Suspicion = double (*)(const Instruction&);

struct KernelRule {
    std::string_view id;
    std::string_view title;
    std::optional<Waste> (*apply)(const Suspect&);
    std::vector<Metric> proof;      ///< What a comparison shows before and after.
    Suspicion suspicion = nullptr;  ///< Null if the fault is on no line.
    bool removesKernel = false;     ///< The fix saves all of its time, so no other finding matters.
    double smallestRunSharePct = 0; ///< Raises the bar of the fix-first list for this rule.
};

std::span<const KernelRule> kernelRules();

/// Null for the id of a run's rule.
const KernelRule* findKernelRule(std::string_view id);

namespace rules {

// LaunchRules.cpp
std::optional<Waste> smallGrid(const Suspect& suspect);
std::optional<Waste> tailWave(const Suspect& suspect);
std::optional<Waste> lowOccupancy(const Suspect& suspect);
std::optional<Waste> imbalance(const Suspect& suspect);
std::optional<Waste> barriers(const Suspect& suspect);

// LoadRules.cpp
std::optional<Waste> lowReuse(const Suspect& suspect);
std::optional<Waste> narrowLoads(const Suspect& suspect);
std::optional<Waste> constantDivergence(const Suspect& suspect);

// MemoryRules.cpp
std::optional<Waste> uncoalesced(const Suspect& suspect);
std::optional<Waste> bankConflicts(const Suspect& suspect);
std::optional<Waste> atomics(const Suspect& suspect);
std::optional<Waste> spills(const Suspect& suspect);

// ComputeRules.cpp
std::optional<Waste> divergence(const Suspect& suspect);
std::optional<Waste> noTensorCores(const Suspect& suspect);
std::optional<Waste> fp64(const Suspect& suspect);
std::optional<Waste> integerMath(const Suspect& suspect);
std::optional<Waste> convolutionFallback(const Suspect& suspect);

// NeedlessKernelRules.cpp
std::optional<Waste> layoutCopies(const Suspect& suspect);
std::optional<Waste> benchmarkArtifact(const Suspect& suspect);

} // namespace rules
} // namespace rafter
