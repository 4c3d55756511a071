#pragma once

#include "model/import/shared/LoadOptions.h"
#include "model/import/shared/bytes/Input.h"

namespace rafter::rafter_file {

bool recognises(std::string_view head);
Result<Profile> read(Input& input, const LoadOptions& options);

} // namespace rafter::rafter_file
