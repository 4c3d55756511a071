#pragma once

#include "model/import/shared/text/TextSource.h"
#include "model/profile/Profile.h"

/// The kernel trace that `rocprofv3 --kernel-trace` writes as CSV.
namespace rafter::rocprof {

bool recognises(std::string_view line, std::string_view folded);
Profile read(text::TextSource& source);

} // namespace rafter::rocprof
