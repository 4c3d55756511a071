#pragma once

#include "model/import/shared/LoadOptions.h"
#include "model/import/shared/bytes/Input.h"

/// All the text formats, as one importer.
namespace rafter::text {

bool recognises(std::string_view head);

/// The id of the format that the text starts in. Empty unless it is a profiler's output, rather
/// than a script or a note that mentions some.
std::string_view formatOfStart(std::string_view head);

Result<Profile> read(Input& input, const LoadOptions& options);

} // namespace rafter::text
