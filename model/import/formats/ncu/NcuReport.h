#pragma once

#include "model/import/shared/LoadOptions.h"
#include "model/import/shared/bytes/Input.h"

/// Nsight Compute's report, as its FileFormat documentation describes it.
namespace rafter::ncu_report {

bool recognises(std::string_view head);

/// Keeps the launches that come before a cut or a damaged block, and warns.
Result<Profile> read(Input& input, const LoadOptions& options);

} // namespace rafter::ncu_report
