#pragma once

#include "ui/work/OpenRuns.h"

namespace rafter {

/// Profiles that show one thing that Rafter finds. resources/samples.json lists them.
struct Sample {
    QString title;       ///< "The GPU waits for the data loader"
    QString kind;        ///< "PyTorch trace"
    std::string finding; ///< The id of the finding that the title tells of. Empty for a comparison.
    OpenRuns runs;
};

/// Where the samples are installed, relative to the program.
QString samplesFolder();

/// Those whose files are all in the folder.
std::vector<Sample> samplesIn(const QString& folder);

} // namespace rafter
