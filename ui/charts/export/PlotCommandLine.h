#pragma once

#include "model/source/RunSource.h"
#include "ui/charts/ChartInput.h"
#include "ui/charts/export/ChartExport.h"

namespace rafter {

/// How a chart's input was made from files.
struct ChartOrigin {
    std::vector<RunSource> sources; ///< The baseline, and then the run on show.

    KernelPairs pairs;
    std::vector<RunSource> trendSources; ///< Of the input's trend.
    std::filesystem::path ceilingsFile;
};

/// What `rafter plot` is asked to write.
struct PlotRequest {
    std::string chart; ///< An id, or "all".
    ChartInput input;
    ChartOrigin origin;
    const FigurePreset* preset = nullptr;
    ChartFormat format = ChartFormat::Png;
    ImageOptions image;
    std::filesystem::path output;
};

/// The command that writes it, quoted for a shell. Fails where no command can.
Result<std::string> plotCommandLine(const PlotRequest& request);

} // namespace rafter
