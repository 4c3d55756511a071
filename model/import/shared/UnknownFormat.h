#pragma once

#include "model/base/Result.h"

#include <string_view>

namespace rafter {

/// The error for a file that starts with `head` and that no importer can read. It says what the
/// file is where that can be told.
tl::unexpected<Error> failUnknownFormat(std::string_view head);

} // namespace rafter
