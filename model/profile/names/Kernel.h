#pragma once

#include "model/profile/names/Category.h"

#include <memory>
#include <string>

namespace rafter {

class KernelCode;

struct Kernel {
    std::string name;           ///< Demangled, and otherwise as the source spells it.
    std::string shortName;      ///< Unique within the profile.
    std::string normalisedName; ///< The same in every tool's spelling.
    Category category = Category::Other;
    /// Null unless the source has values for its instructions.
    std::shared_ptr<const KernelCode> code;
};

} // namespace rafter
