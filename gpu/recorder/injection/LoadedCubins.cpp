#include "gpu/recorder/injection/LoadedCubins.h"

#include "gpu/recorder/cupti/Libraries.h"

#include <cupti_pcsampling.h>

#include <map>
#include <mutex>

namespace rafter::recorder {

namespace {

std::mutex cubinsMutex;

std::map<std::uint32_t, std::string>& cubins() {
    static auto* const kept = new std::map<std::uint32_t, std::string>;
    return *kept;
}

} // namespace

void keepCubin(std::string_view bytes) {
    CUpti_GetCubinCrcParams checksum{
        .size = CUpti_GetCubinCrcParamsSize, .cubinSize = bytes.size(), .cubin = bytes.data()};
    if (!bytes.empty() && RAFTER_CUPTI(cuptiGetCubinCrc)(&checksum)) {
        const std::scoped_lock lock(cubinsMutex);
        cubins().try_emplace(static_cast<std::uint32_t>(checksum.cubinCrc), bytes);
    }
}

std::string_view keptCubin(std::uint32_t checksum) {
    const std::scoped_lock lock(cubinsMutex);
    const auto found = cubins().find(checksum);
    return found == cubins().end() ? std::string_view() : found->second;
}

} // namespace rafter::recorder
