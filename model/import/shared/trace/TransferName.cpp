#include "model/import/shared/trace/TransferName.h"

#include "model/import/shared/text/Spelling.h"

#include <array>

namespace rafter {

TransferKind transferKindOf(std::string_view name) {
    using enum TransferKind;
    // "A" is a CUDA array, which lives on the device.
    static constexpr auto signs = std::to_array<std::pair<std::string_view, TransferKind>>({
        {"memset", Memset},
        {"htoh", HostToHost},
        {"hosttohost", HostToHost},
        {"ptop", PeerToPeer},
        {"peertopeer", PeerToPeer},
        {"hto", HostToDevice},
        {"hostto", HostToDevice},
        {"toh", DeviceToHost},
        {"tod", DeviceToDevice},
        {"toa", DeviceToDevice},
    });
    const auto key = text::folded(name);
    for (const auto& [sign, kind] : signs) {
        if (text::holds(key, sign)) {
            return kind;
        }
    }
    return Other;
}

} // namespace rafter
