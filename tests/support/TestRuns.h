#pragma once

#include "model/analysis/Run.h"
#include "model/analysis/Summary.h"
#include "model/analysis/findings/Finding.h"

#include <filesystem>

namespace rafter::test {

/// Loads each file once, and ends the test program if it cannot.
RunPtr openRun(const std::filesystem::path& path);

/// A file in runs/, recorded/ or training/ under tests/data, or else a bundled sample.
RunPtr namedRun(std::string_view file);

/// The entries of the kernels whose short name starts with `prefix`.
std::vector<std::uint32_t> entriesOf(const Run& run, std::string_view prefix);

/// The summary of those entries.
Summary summaryOf(const RunPtr& run, std::string_view prefix = {});

/// What fixFirst() gives for all launches.
std::vector<Finding> findingsOf(const RunPtr& run);

/// A launch of a made-up run. Counters go by catalogue id or by ncu's name.
struct MadeLaunch {
    std::string kernel = "kernel";
    double durationNs = 100'000;
    std::vector<std::pair<std::string, double>> counters;
    std::uint32_t blocks = 13'200;
    std::uint32_t threads = 256;
    std::uint32_t registers = 32;
    std::uint32_t sharedBytes = 0;
    std::int64_t startNs = noTime;
    std::string range;
};

/// An H100 SXM.
Device hopper();

Profile madeProfile(const std::vector<MadeLaunch>& launches, const Device& device = hopper());
RunPtr madeRun(const std::vector<MadeLaunch>& launches, const Device& device = hopper());

/// Whether `actual` is present, and within `tolerance` of `expected` as a share of it.
bool isNear(std::optional<double> actual, double expected, double tolerance = 1e-9);

} // namespace rafter::test
