#include "model/import/shared/trace/TransferName.h"

#include "model/import/shared/text/Spelling.h"

#include <array>

namespace rafter {

std::optional<bool> isPageableCopy(std::string_view description) {
    const auto key = text::folded(description);
    return text::holds(key, "pageable") ? std::optional(true)
           : text::holds(key, "pinned") ? std::optional(false)
                                        : std::nullopt;
}

TransferKind transferKindOf(std::string_view name) {
    using enum TransferKind;
    // "A" is a CUDA array, which lives on the device.
    static constexpr auto signs = std::to_array<std::pair<std::string_view, TransferKind>>({
        {"memset", Memset},
        {"htoh", HostToHost},
        {"hosttohost", HostToHost},
        {"ptop", PeerToPeer},
        {"peertopeer", PeerToPeer},
        {"h2h", HostToHost},
        {"h2d", HostToDevice},
        {"m2d", HostToDevice},
        {"d2h", DeviceToHost},
        {"d2m", DeviceToHost},
        {"d2d", DeviceToDevice},
        {"p2p", PeerToPeer},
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
