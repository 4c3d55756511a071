#pragma once

#include "model/import/shared/LoadOptions.h"
#include "model/import/shared/bytes/Input.h"

/// The database that `nsys export -t sqlite` writes.
namespace rafter::nsys_sqlite {

bool recognises(std::string_view head);

Result<Profile> read(Input& input, const LoadOptions& options);

} // namespace rafter::nsys_sqlite
