#pragma once

#include "model/import/formats/ncu/NcuLaunch.h"
#include "model/import/shared/text/TextSource.h"

namespace rafter::ncu_text {

/// The line that heads a launch, or a summary of launches, in ncu's terminal output.
struct KernelLine {
    std::string_view name; ///< Empty for "Device 0, CC 8.6", which heads the kernels of one GPU.
    NcuLaunch facts;
    /// It has only a name and sizes, which a program may print as well.
    bool isBare = false;
};

/// Reads "name (64, 1, 1)x(256, 1, 1), Context 1, Stream 7, Device 0, CC 8.6" and its older forms.
std::optional<KernelLine> parseKernelLine(std::string_view line);

/// If a terminal has broken a kernel's line into pieces of one width, of which `source` has just
/// given the first: takes the others, and returns the whole line.
std::optional<std::string> takeWrappedKernelLine(text::TextSource& source, const text::Line& first);

} // namespace rafter::ncu_text
