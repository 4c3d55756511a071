#pragma once

#include "gpu/recorder/cli/Machine.h"

#include <iosfwd>
#include <span>

namespace rafter::recorder {

/// The same numbers as `rafter` itself uses.
enum class Outcome : std::uint8_t { Done = 0, WrongUsage = 2, Failed = 3 };

/// All of rafter-record. Results go to `out`, messages and progress to `messages`.
Outcome run(std::span<const std::string> arguments, const Machine& machine, std::ostream& out,
            std::ostream& messages);

} // namespace rafter::recorder
