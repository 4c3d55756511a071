#pragma once

#include "model/profile/names/Category.h"

#include <string>

namespace rafter {

struct Kernel {
    std::string name;           ///< Demangled, and otherwise as the source spells it.
    std::string shortName;      ///< Unique within the profile.
    std::string normalisedName; ///< The same in every tool's spelling.
    Category category = Category::Other;
};

} // namespace rafter
