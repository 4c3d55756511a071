#pragma once

#include "ui/work/OpenRuns.h"

namespace rafter {

struct Sample {
    QString title;
    QString kind; ///< "Nsight Compute report"
    OpenRuns runs;
};

/// Where the samples are installed, relative to the program.
QString samplesFolder();

/// Each file in the folder, and what its files make together: NAME-before against NAME-after,
/// NAME-naive against NAME-tuned, and a trace with the counters of the report of the same name.
std::vector<Sample> samplesIn(const QString& folder);

} // namespace rafter
