#pragma once

#include "model/analysis/Run.h"
#include "model/base/Result.h"

namespace rafter {

/// The bytes of an SQLite database that holds the run; docs/exports.md describes its tables.
Result<std::string> toSqliteFile(const Run& run);

} // namespace rafter
