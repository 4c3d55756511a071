#pragma once

#include "model/base/Result.h"

#include <filesystem>
#include <string_view>
#include <vector>

namespace rafter {

/// Replaces `path` with `content`, or leaves it as it was.
Result<void> writeAtomically(const std::filesystem::path& path, std::string_view content);

struct FileContent {
    std::filesystem::path path;
    std::string_view content;
};

/// For files that belong together: none is replaced until all are written.
Result<void> writeAtomically(const std::vector<FileContent>& files);

/// An error if `output` is one of the `inputs`, by any name or link.
Result<void> refuseToOverwrite(const std::filesystem::path& output,
                               const std::vector<std::filesystem::path>& inputs);

} // namespace rafter
