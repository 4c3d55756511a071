#pragma once

#include "model/files/OutputGuard.h"
#include "ui/charts/ChartInput.h"
#include "ui/charts/export/ChartExport.h"

#include <functional>

namespace rafter {

struct ChartSet {
    std::vector<ChartData> charts;
    std::vector<std::string> skipped; ///< "cache: the profile lacks ..."
};

/// Every chart that the input allows, with no stand-ins. Any thread may call it.
ChartSet buildAllCharts(const ChartInput& input);

struct ChartFileOptions {
    ChartFormat format = ChartFormat::Png;
    ImageOptions image;
    OutputGuard guard;
};

/// Draws the chart, and returns the rest of saveChart(), which any thread may call once.
std::function<Result<void>()> drawForSaving(const ChartData& chart,
                                            const std::filesystem::path& file,
                                            const ChartFileOptions& options);

/// Writes atomically. Needs the thread of a QApplication, as does saveCharts().
Result<void> saveChart(const ChartData& chart, const std::filesystem::path& file,
                       const ChartFileOptions& options);

/// "folder/roofline.png"
std::filesystem::path chartFileIn(const std::filesystem::path& folder, std::string_view id,
                                  ChartFormat format);

/// Makes the folder, unless saveCharts() would refuse one of the charts.
Result<void> prepareFolder(const std::vector<ChartData>& charts,
                           const std::filesystem::path& folder, const ChartFileOptions& options);

/// Writes each chart to its chartFileIn() the folder, which it makes if need be.
Result<void> saveCharts(const std::vector<ChartData>& charts, const std::filesystem::path& folder,
                        const ChartFileOptions& options);

} // namespace rafter
