#pragma once

#include "app/command/Command.h"

namespace rafter {

/// Scripts that complete commands, options, choices and paths.
std::string bashCompletion(const std::vector<Command>& commands);
std::string zshCompletion(const std::vector<Command>& commands);
std::string fishCompletion(const std::vector<Command>& commands);

} // namespace rafter
