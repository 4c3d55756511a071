#pragma once

#include "model/base/Result.h"

#include <filesystem>

namespace rafter {

/// A small file that the user adds to a report: metadata, or a licence. Errors name it.
Result<std::string> readAttachment(const std::filesystem::path& path);

} // namespace rafter
