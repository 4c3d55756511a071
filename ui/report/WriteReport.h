#pragma once

#include "model/analysis/Filter.h"
#include "model/analysis/Roofline.h"
#include "model/analysis/compare/Comparison.h"
#include "model/files/OutputGuard.h"

#include <filesystem>

namespace rafter {

struct ReportRequest {
    RunPtr run;
    RunPtr baseline;             ///< May be null.
    std::vector<RunPtr> between; ///< Runs after the baseline and before `run`, for a trend.
    Filter filter;
    KernelPairs pairs; ///< Of the baseline and the run.
    bool acceptsSuggestedPairs = false;
    PeakOverrides peaks;
    std::size_t topKernels = 10;
    bool anonymize = false;
    bool withSource = false;
    std::filesystem::path metadataFile; ///< JSON to merge into METADATA.json; may be empty.
    std::filesystem::path licenseFile;  ///< May be empty.
    OutputGuard guard;
};

/// Writes summary.csv, METADATA.json, plots/, REPORT.md and report.html into `folder`. Draws
/// charts, so it needs a QApplication, whose event loop must run if another thread calls.
Result<void> writeReport(const ReportRequest& request, const std::filesystem::path& folder);

} // namespace rafter
