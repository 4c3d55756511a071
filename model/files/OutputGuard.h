#pragma once

#include "model/base/Result.h"

#include <filesystem>
#include <string_view>
#include <vector>

namespace rafter {

/// Stands before every output. None may replace an input, a read-only file, or a profile of
/// another format than its own.
struct OutputGuard {
    std::vector<std::filesystem::path> inputs;
    /// The id of a file's profile format; empty if it is no profile.
    std::string (*formatOf)(const std::filesystem::path&) = nullptr;

    /// By any name or link.
    bool isInput(const std::filesystem::path& path) const;

    /// `format` is the id of the output's own, if the output is a profile.
    Result<void> check(const std::filesystem::path& output, std::string_view format = {}) const;
};

} // namespace rafter
