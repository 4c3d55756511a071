#pragma once

#include "model/profile/Profile.h"

namespace rafter::ncu_report {

/// Adds the versions and settings in one piece of a report's session details to `capture`. Paths,
/// host names and the program's arguments stay out.
void readSessionDetails(std::string_view details, Capture& capture);

} // namespace rafter::ncu_report
