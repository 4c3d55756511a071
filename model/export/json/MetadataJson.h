#pragma once

#include "model/analysis/Run.h"
#include "model/base/Result.h"

#include <filesystem>

namespace rafter {

struct Metadata {
    std::string json;
    /// The plain values of the user's file, in its order.
    std::vector<std::pair<std::string, std::string>> userFacts;
};

/// METADATA.json: the device, the tools' versions and the capture's settings, with the JSON object
/// in `userFile` merged over them. `userFile` may be empty.
Result<Metadata> makeMetadata(const Run& run, const std::filesystem::path& userFile);

} // namespace rafter
