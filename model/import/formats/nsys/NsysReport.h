#pragma once

#include "model/import/shared/LoadOptions.h"
#include "model/import/shared/bytes/Input.h"

/// The .nsys-rep format, which is closed: the nsys on the user's PATH converts it to SQLite.
namespace rafter::nsys_report {

bool recognises(std::string_view head);

Result<Profile> read(Input& input, const LoadOptions& options);

} // namespace rafter::nsys_report
