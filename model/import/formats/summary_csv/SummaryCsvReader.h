#pragma once

#include "model/import/shared/text/TextSource.h"

/// The summary CSV that teams share and Rafter writes, with the METADATA.json beside it.
namespace rafter::summary_csv {

/// `folded` is the line after text::folded().
bool recognises(std::string_view line, std::string_view folded);

Profile read(text::TextSource& source);

} // namespace rafter::summary_csv
