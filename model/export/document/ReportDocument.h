#pragma once

#include "model/analysis/Roofline.h"
#include "model/analysis/compare/Comparison.h"
#include "model/analysis/compare/Trend.h"
#include "model/export/document/Document.h"

namespace rafter {

struct ReportContent {
    RunPtr run;
    std::optional<Comparison> comparison;
    PeakOverrides peaks;
    std::size_t topKernels = 10;
    std::vector<std::pair<std::string, std::string>> userFacts;
    std::vector<Document::Image> plots;
    std::vector<Document::Image> comparisonPlots;
    std::string license;
    std::optional<Trend> trend; ///< For three runs or more.
    bool withSource = false;    ///< The text of the costliest lines, beside their numbers.
};

/// REPORT.md and report.html, written for a reader who has never seen Rafter.
Document reportDocument(ReportContent content);

} // namespace rafter
