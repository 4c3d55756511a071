#include "model/import/shared/bytes/Decompression.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <new>

namespace rafter {
namespace {

constexpr std::size_t packedChunkBytes = 128 << 10;
constexpr std::size_t magicBytes = 4;

bool isGzip(std::string_view head) {
    return head.starts_with("\x1f\x8b\x08");
}

/// pzstd starts its files with a skippable frame, whose magic number has sixteen forms.
bool isZstd(std::string_view head) {
    return head.starts_with("\x28\xb5\x2f\xfd") ||
           (head.size() >= magicBytes && (head[0] & 0xF0) == 0x50 &&
            head.substr(1, 3) == "\x2a\x4d\x18");
}

tl::unexpected<Error> failDamaged(std::string_view format, std::string_view reason) {
    return fail("the " + std::string(format) + " data is damaged (" + std::string(reason) + ")",
                "Copy or compress the file again.");
}

/// Feeds packed bytes to a codec, frame after frame.
class Decompressor : public ByteStream {
public:
    Decompressor(std::string_view head, std::unique_ptr<ByteStream> rest, std::stop_token stop)
        : m_rest(std::move(rest)), m_stop(std::move(stop)), m_buffer(head), m_packed(m_buffer) {}

    Result<std::size_t> read(std::span<char> buffer) final {
        while (!m_ended && !buffer.empty()) {
            if (m_stop.stop_requested()) {
                return failCancelled();
            }
            if (const auto filled = fill(); !filled) {
                return tl::unexpected(filled.error());
            }
            if (m_betweenFrames && !startsFrame(m_packed)) {
                m_ended = true;
                m_truncated = !m_packed.empty() && m_packed.size() < magicBytes && m_packed[0] != 0;
                break;
            }
            const bool starved = m_packed.empty();
            const auto step = unpack(m_packed, buffer);
            if (!step) {
                return tl::unexpected(step.error());
            }
            m_packed.remove_prefix(step->consumed);
            m_betweenFrames = step->frameEnded;
            if (step->produced > 0) {
                return step->produced;
            }
            m_ended = m_truncated = starved && !step->frameEnded;
        }
        return 0;
    }

    bool truncated() const final { return m_truncated || m_rest->truncated(); }

protected:
    struct Step {
        std::size_t consumed = 0;
        std::size_t produced = 0;
        bool frameEnded = false;
    };

    virtual bool startsFrame(std::string_view packed) const = 0;
    virtual Result<Step> unpack(std::string_view packed, std::span<char> buffer) = 0;

private:
    /// Leaves at least a magic number's worth of packed bytes, unless the stream has ended.
    Result<void> fill() {
        while (m_packed.size() < magicBytes && !m_restEnded) {
            const std::string kept(m_packed);
            m_buffer.resize(packedChunkBytes);
            std::ranges::copy(kept, m_buffer.begin());
            const auto count = m_rest->read(std::span(m_buffer).subspan(kept.size()));
            m_packed = std::string_view(m_buffer).substr(0, kept.size() + count.value_or(0));
            if (!count) {
                return tl::unexpected(count.error());
            }
            m_restEnded = *count == 0;
        }
        return {};
    }

    std::unique_ptr<ByteStream> m_rest;
    std::stop_token m_stop;
    std::string m_buffer;
    std::string_view m_packed;
    bool m_restEnded = false;
    bool m_betweenFrames = true;
    bool m_ended = false;
    bool m_truncated = false;
};

class GzipStream final : public Decompressor {
public:
    GzipStream(std::string_view head, std::unique_ptr<ByteStream> rest, std::stop_token stop)
        : Decompressor(head, std::move(rest), std::move(stop)) {
        constexpr int gzipWrapper = 16;
        if (inflateInit2(&m_zlib, MAX_WBITS + gzipWrapper) != Z_OK) {
            throw std::bad_alloc();
        }
    }
    ~GzipStream() override { inflateEnd(&m_zlib); }

private:
    bool startsFrame(std::string_view packed) const override { return isGzip(packed); }

    Result<Step> unpack(std::string_view packed, std::span<char> buffer) override {
        const auto room = std::min<std::size_t>(buffer.size(), 1U << 30U);
        m_zlib.next_in = reinterpret_cast<const Bytef*>(packed.data());
        m_zlib.avail_in = static_cast<uInt>(packed.size());
        m_zlib.next_out = reinterpret_cast<Bytef*>(buffer.data());
        m_zlib.avail_out = static_cast<uInt>(room);
        const int status = inflate(&m_zlib, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR) {
            throw std::bad_alloc();
        }
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
            return failDamaged("gzip", m_zlib.msg != nullptr ? m_zlib.msg : zError(status));
        }
        const Step step{packed.size() - m_zlib.avail_in, room - m_zlib.avail_out,
                        status == Z_STREAM_END};
        if (step.frameEnded) {
            inflateReset(&m_zlib);
        }
        return step;
    }

    z_stream m_zlib{};
};

class ZstdStream final : public Decompressor {
public:
    ZstdStream(std::string_view head, std::unique_ptr<ByteStream> rest, std::stop_token stop)
        : Decompressor(head, std::move(rest), std::move(stop)) {
        if (!m_context) {
            throw std::bad_alloc();
        }
        // Accept what `zstd --long=31` writes.
        ZSTD_DCtx_setParameter(m_context.get(), ZSTD_d_windowLogMax,
                               ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    }

private:
    bool startsFrame(std::string_view packed) const override { return isZstd(packed); }

    Result<Step> unpack(std::string_view packed, std::span<char> buffer) override {
        ZSTD_inBuffer in{packed.data(), packed.size(), 0};
        ZSTD_outBuffer out{buffer.data(), buffer.size(), 0};
        const auto status = ZSTD_decompressStream(m_context.get(), &out, &in);
        if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation) {
            throw std::bad_alloc();
        }
        if (ZSTD_isError(status) != 0) {
            return failDamaged("zstd", ZSTD_getErrorName(status));
        }
        return Step{in.pos, out.pos, status == 0};
    }

    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> m_context{ZSTD_createDCtx(),
                                                                   ZSTD_freeDCtx};
};

} // namespace

bool isCompressed(std::string_view head) {
    return isGzip(head) || isZstd(head);
}

std::optional<std::uint64_t> statedUnpackedSize(std::string_view head) {
    const auto size = ZSTD_getFrameContentSize(head.data(), head.size());
    if (size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR) {
        return std::nullopt;
    }
    return size;
}

std::unique_ptr<ByteStream> decompress(std::string_view head, std::unique_ptr<ByteStream> rest,
                                       std::stop_token stop) {
    if (isGzip(head)) {
        return std::make_unique<GzipStream>(head, std::move(rest), std::move(stop));
    }
    return std::make_unique<ZstdStream>(head, std::move(rest), std::move(stop));
}

} // namespace rafter
