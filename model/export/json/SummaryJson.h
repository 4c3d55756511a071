#pragma once

#include "model/analysis/RunListing.h"

namespace rafter {

/// The document of `rafter summary --format json`; docs/command-line.md lists its names.
std::string toSummaryJson(const RunListing& listing);

} // namespace rafter
