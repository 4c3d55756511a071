#pragma once

#include "model/import/formats/nsys/SqliteDatabase.h"
#include "model/import/shared/LoadOptions.h"

namespace rafter::nsys_sqlite {

/// Reads the kernels, transfers, API calls and NVTX ranges of an export of any schema version.
/// `cutOff` says that the file is already known to be incomplete.
Result<Profile> readEvents(Database& database, bool cutOff, const LoadOptions& options);

} // namespace rafter::nsys_sqlite
