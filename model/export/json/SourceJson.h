#pragma once

#include "model/export/document/SourceDocument.h"

namespace rafter {

/// The document of `rafter source --format json`.
std::string toSourceJson(std::span<const SourceListing> listings);

} // namespace rafter
