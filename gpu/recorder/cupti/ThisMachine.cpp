#include "gpu/recorder/cli/Machine.h"
#include "gpu/recorder/cupti/CuptiChip.h"
#include "gpu/recorder/cupti/Libraries.h"

namespace rafter::recorder {
namespace {

Result<std::unique_ptr<Chip>> openChip(const std::string& name) {
    if (!name.empty()) {
        return CuptiChip::open(name);
    }
    RAFTER_TRY(checkDriver(probeDriver()));
    return CuptiChip::openDevice(0);
}

} // namespace

// CUPTI is not part of the check, because the program may bring its own.
Machine thisMachine(std::filesystem::path partsFolder) {
    return {[] { return checkDriver(probeDriver()); }, openChip, std::move(partsFolder)};
}

} // namespace rafter::recorder
