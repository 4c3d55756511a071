#pragma once

#include "model/import/shared/stats/Reports.h"
#include "model/import/shared/text/JsonRecord.h"
#include "model/import/shared/text/TextSource.h"

namespace rafter::nsys_stats {

/// Reads the array of rows that `line` opens, and leaves `source` after it. False if the array
/// holds no object.
bool readJsonReport(text::TextSource& source, const text::JsonText& json, const text::Line& line,
                    stats::Reports& reports);

/// Reads from after a `<table>` line to its `</table>`.
void readHtmlReport(text::TextSource& source, std::string_view title, stats::Reports& reports);

} // namespace rafter::nsys_stats
