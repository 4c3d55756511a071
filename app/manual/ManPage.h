#pragma once

#include "app/command/Command.h"

namespace rafter {

/// rafter(1), in roff.
std::string manPage(const std::vector<Command>& commands);

} // namespace rafter
