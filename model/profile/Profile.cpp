#include "model/profile/Profile.h"

#include <algorithm>

namespace rafter {

std::string Profile::rangePath(std::uint32_t range) const {
    std::string path;
    for (auto node = range; node != none; node = ranges[node].parent) {
        path.insert(0, node == range ? ranges[node].name : ranges[node].name + '/');
    }
    return path;
}

bool Profile::has(Caveat caveat) const {
    constexpr std::array ids{"truncated", "filtered", "suspect_units", "different_gpus"};
    return hasWarning(ids[static_cast<std::size_t>(caveat)]);
}

bool Profile::hasWarning(std::string_view id) const {
    return std::ranges::any_of(warnings, [id](const Warning& warning) { return warning.id == id; });
}

} // namespace rafter
