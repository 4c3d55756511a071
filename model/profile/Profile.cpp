#include "model/profile/Profile.h"

#include "model/base/Ascii.h"

#include <algorithm>

namespace rafter {

std::string Profile::rangePath(std::uint32_t range) const {
    std::string path;
    for (auto node = range; node != none; node = ranges[node].parent) {
        path.insert(0, node == range ? ranges[node].name : ranges[node].name + '/');
    }
    return path;
}

Device Profile::deviceFor(std::size_t entry) const {
    auto device = devices[launches.device[entry]];
    if (const auto config = launches.config[entry]; config != none && configs[config].smCount) {
        device.smCount = configs[config].smCount;
    }
    return device;
}

bool Profile::mayBeOfNvidia() const {
    const auto isOfOthers = [](const std::string& name) {
        return name.starts_with("hip") || name.starts_with("AMD") || name.starts_with("Intel") ||
               text::holds(name, "Radeon") || text::holds(name, "Instinct");
    };
    return capture.profiler() != Profiler::Rocprof &&
           std::ranges::none_of(devices, isOfOthers, &Device::name) &&
           std::ranges::none_of(apiTotals, isOfOthers, &ApiTotal::name);
}

bool Profile::has(Caveat caveat) const {
    constexpr std::array ids{"truncated", "filtered", "suspect_units", "different_gpus",
                             "profiler_error"};
    return hasWarning(ids[static_cast<std::size_t>(caveat)]) ||
           (caveat == Caveat::Crashed && hasWarning("incomplete"));
}

bool Profile::hasWarning(std::string_view id) const {
    return std::ranges::any_of(warnings, [id](const Warning& warning) { return warning.id == id; });
}

} // namespace rafter
