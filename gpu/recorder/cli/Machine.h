#pragma once

#include "gpu/recorder/metrics/Chip.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace rafter::recorder {

/// What rafter-record needs of the machine that it runs on.
struct Machine {
    /// Fails, naming the cause, if nothing can be recorded here.
    std::function<Result<void>()> check;
    /// The chip of this name; for an empty name, that of the first GPU.
    std::function<Result<std::unique_ptr<Chip>>(const std::string&)> openChip;
    /// Holds the injected library and the workloads.
    std::filesystem::path partsFolder;
};

inline constexpr const char* injectedLibraryName = "librafter-inject.so";

inline std::filesystem::path ownProgram() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

/// Defined in cupti/, or in without_cuda/ for a build without the toolkit.
Machine thisMachine(std::filesystem::path partsFolder);

} // namespace rafter::recorder
