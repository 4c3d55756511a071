#pragma once

#include "model/base/Result.h"
#include "model/profile/Profile.h"

#include <span>

namespace rafter::text {

/// The error for text from which nothing could be read. It gives the cause that the profiler's own
/// messages or the reader's `warnings` point to. `head` is the start of the undecoded file.
tl::unexpected<Error> failWithoutKernels(std::string_view text, std::span<const Warning> warnings,
                                         std::string_view head);

} // namespace rafter::text
