#include "tests/support/Compression.h"

#include "model/import/shared/bytes/Input.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace rafter::test {

std::string gzipped(std::string_view bytes) {
    constexpr int gzipWrapper = 16;
    z_stream zlib{};
    deflateInit2(&zlib, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + gzipWrapper, MAX_MEM_LEVEL,
                 Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&zlib, bytes.size()), '\0');
    zlib.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    zlib.avail_in = static_cast<uInt>(bytes.size());
    zlib.next_out = reinterpret_cast<Bytef*>(packed.data());
    zlib.avail_out = static_cast<uInt>(packed.size());
    deflate(&zlib, Z_FINISH);
    packed.resize(zlib.total_out);
    deflateEnd(&zlib);
    return packed;
}

std::string zstdPacked(std::string_view bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
}

std::string zstdBomb(std::string_view head, char filler, std::size_t mebibytes) {
    const auto frame = zstdPacked(std::string(1 << 20, filler));
    auto packed = zstdPacked(head);
    for (std::size_t count = 0; count < mebibytes; ++count) {
        packed += frame;
    }
    return packed;
}

std::string unpacked(std::string_view bytes) {
    return std::string(Input::fromBytes(bytes).value()->whole().value());
}

} // namespace rafter::test
