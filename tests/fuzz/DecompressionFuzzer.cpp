#include "model/import/shared/bytes/Decompression.h"
#include "model/import/shared/bytes/Input.h"

#include <cstdlib>

namespace {

constexpr std::size_t enoughBytes = 1 << 20;

/// The start of the unpacked bytes, read in pieces of one size; empty on an error.
std::optional<std::string> unpack(std::string_view packed, std::size_t pieceBytes) {
    const auto input = rafter::Input::fromBytes(packed);
    std::string bytes;
    while (input) {
        const auto piece = (*input)->take(std::min(pieceBytes, enoughBytes - bytes.size()));
        if (!piece) {
            break;
        }
        if (piece->empty()) {
            return bytes;
        }
        bytes += *piece;
    }
    return std::nullopt;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view packed(reinterpret_cast<const char*>(data), size);
    if (!rafter::isCompressed(packed)) {
        return -1;
    }
    const auto atOnce = unpack(packed, enoughBytes);
    const auto inPieces = unpack(packed, 4093);
    if (atOnce && inPieces && *atOnce != *inPieces) {
        std::abort();
    }
    return 0;
}
