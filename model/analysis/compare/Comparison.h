#pragma once

#include "model/analysis/Filter.h"
#include "model/analysis/Summary.h"

namespace rafter {

enum class Status { Same, Faster, Slower, Added, Removed };

/// The name in JSON: "faster".
std::string_view statusId(Status status);

enum class PairedBy {
    Nothing,
    Name,
    NormalisedName,
    User,
    Group, ///< Generated kernels that were fused anew, taken together.
};

/// One side of a row.
struct ComparedKernel {
    std::vector<std::uint32_t> entries;
    Summary summary;
    std::vector<std::uint32_t> kernels; ///< Several for a group.
};

struct ComparisonRow {
    std::string name;
    std::string shortName;
    Status status = Status::Same;
    PairedBy pairedBy = PairedBy::Nothing;
    std::optional<ComparedKernel> base;  ///< Empty for an added kernel.
    std::optional<ComparedKernel> other; ///< Empty for a removed one.
    /// Of the time per launch, like with like; this decides the status. Of the total time where
    /// launches cannot be matched or counted.
    std::optional<double> changePct;
    std::optional<double> totalChangePct;
    std::string cause;       ///< The id of the finding that went away or appeared; may be empty.
    std::string why;         ///< A sentence with the counters before and after; may be empty.
    bool isArtifact = false; ///< A benchmark's cache flush, which is no part of the program.
};

/// The time of one category or range in both runs; empty where a run lacks it.
struct Shift {
    std::string name;
    std::optional<double> baseNs;
    std::optional<double> otherNs;
    std::optional<double> baseSharePct;
    std::optional<double> otherSharePct;
};

/// Kernels to pair whatever their names: a full or short name in the base, one in the other.
using KernelPairs = std::vector<std::pair<std::string, std::string>>;

struct CompareOptions {
    Filter filter;
    /// A smaller change in a kernel's time is no change.
    double thresholdPct = 5;
    KernelPairs pairs;
    bool acceptsSuggestedPairs = false;
    /// Leave aside a pair that names no kernel, as one of many runs may lack it.
    bool skipsUnknownPairs = false;
};

/// How much more work the other run did.
struct WorkRatio {
    /// Only steps are certain; the others are estimates.
    enum class From { Steps, Launches, Traffic };

    double value = 1;
    From from = From::Steps;
};

struct BeforeAndAfter {
    double baseNs = missing;
    double otherNs = missing;

    double changePct() const { return 100 * (otherNs / baseNs - 1); }
};

/// The time that passes, for each step if both runs have steps, and otherwise in all.
struct WallChange {
    bool isPerStep = false;
    BeforeAndAfter wall; ///< Without a timeline, kernels and copies added up.
    BeforeAndAfter idle;
    BeforeAndAfter copies;
    double noiseNs = 0;
    std::string cause; ///< The id of the finding that accounts for the change; may be empty.
    std::string causeTitle;
};

struct Comparison {
    RunPtr base;
    RunPtr other;
    double baseNs = 0;
    double otherNs = 0;
    double changePct = 0; ///< Of those two totals, whatever they hold.
    /// The kernel time that is comparable: without artifacts, and for each step if both runs have
    /// steps. This is the result to lead with.
    BeforeAndAfter fair;
    Status status = Status::Same; ///< Of `fair`.
    std::optional<WorkRatio> workRatio;
    std::optional<WallChange> wall;
    KernelPairs suggestedPairs; ///< Short names of removed and added kernels that seem to be one.
    /// Why a gate must not pass these runs: one is incomplete.
    std::optional<Error> cannotPass;
    std::vector<ComparisonRow> rows; ///< Longest first, by the longer side.
    std::vector<Shift> categories;
    std::vector<Shift> ranges;
    std::vector<Warning> warnings;

    /// Whether both runs have steps, so that `fair` is for each step.
    bool isPerStep() const { return workRatio && workRatio->from == WorkRatio::From::Steps; }
    /// Whether a kernel or the total got slower, and by more than `abovePct`.
    bool hasRegression(double abovePct = 0) const;
    /// Whether the wall time grew by more than `abovePct`, and than its noise.
    bool hasWallRegression(double abovePct) const;
    bool hasPairs() const;
    /// Whether nothing moved: neither the total nor any kernel.
    bool isWithinNoise() const;
};

/// Fails if either run has no timed kernel that passes the filter, or a pair names no kernel.
Result<Comparison> compareRuns(RunPtr base, RunPtr other, const CompareOptions& options = {});

/// Keeps only what writing it takes, so that a hundred comparisons fit into memory. Its rows then
/// have no entries.
void shrink(Comparison& comparison);

/// The comparison's own warnings, and then those of the runs.
std::vector<Warning> allWarnings(const Comparison& comparison);

/// Only those of the two runs, each saying whose it is.
std::vector<Warning> warningsOfRuns(const Comparison& comparison);

/// The result in a few sentences: "after takes 656 µs, 49.8 % less than before: 6 kernels faster,
/// 4 the same.", with what must be known of artifacts, work and wall time.
std::string describeComparison(const Comparison& comparison);

} // namespace rafter
