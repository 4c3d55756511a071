#pragma once

#include "model/import/shared/text/TextSource.h"

/// Nsight Compute's CSV: the raw page, the details page, the summaries and the window's export.
namespace rafter::ncu_csv {

/// `folded` is the line after text::folded().
bool recognises(std::string_view line, std::string_view folded);

Profile read(text::TextSource& source);

} // namespace rafter::ncu_csv
