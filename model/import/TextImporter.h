#pragma once

#include "model/import/shared/LoadOptions.h"
#include "model/import/shared/bytes/Input.h"

/// All the text formats, as one importer.
namespace rafter::text {

bool recognises(std::string_view head);

/// Whether the text is a profiler's output, rather than a script or a note that mentions some.
bool startsProfile(std::string_view head);

Result<Profile> read(Input& input, const LoadOptions& options);

} // namespace rafter::text
