#pragma once

#include "model/import/shared/text/TextSource.h"

/// What nvprof prints, as text or CSV: the summary, the GPU trace, and metrics and events.
namespace rafter::nvprof {

/// `folded` is the line after text::folded().
bool recognises(std::string_view line, std::string_view folded);

Profile read(text::TextSource& source);

} // namespace rafter::nvprof
