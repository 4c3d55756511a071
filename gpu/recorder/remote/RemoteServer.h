#pragma once

#include "model/base/Result.h"

#include <filesystem>

namespace rafter::recorder {

/// The server's end of `--host`. Takes a request from standard input and runs `recorder` on it.
/// What that prints and writes goes to standard output as frames. If the link drops, it stops the
/// recording and leaves nothing behind.
Result<void> serveRemote(const std::filesystem::path& recorder);

} // namespace rafter::recorder
