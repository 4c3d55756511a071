#pragma once

#include "model/import/shared/text/TextSource.h"

/// What Nsight Compute prints in a terminal: the details page, the raw page and the summaries.
namespace rafter::ncu_text {

/// `folded` is the line after text::folded().
bool recognises(std::string_view line, std::string_view folded);

Profile read(text::TextSource& source);

} // namespace rafter::ncu_text
