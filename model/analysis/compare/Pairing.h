#pragma once

#include "model/analysis/compare/Comparison.h"

namespace rafter {

/// One run's part in a comparison.
struct ComparedRun {
    const Run& run;
    Entries entries;
};

/// The first kernel with this full or short name; `none` if there is none.
std::uint32_t findKernel(const Profile& profile, std::string_view name);

/// A row for every kernel or group, with its names, its pairing and the entries of its sides. A
/// user's pair is left aside if the entries lack one of its kernels.
Result<std::vector<ComparisonRow>> pairKernels(ComparedRun base, ComparedRun other,
                                               const KernelPairs& userPairs,
                                               bool skipsUnknownPairs);

/// The capture setting of runs whose kernels were numbered together. Only their numbers pair.
inline constexpr auto sharedNumbersSetting = "anonymized_together";

/// Fails if no kernel has a time in both runs, for callers to whom that is no comparison.
Result<void> requirePairs(const Comparison& comparison);

} // namespace rafter
