#include "model/import/shared/bytes/Input.h"

#include "model/import/shared/Limits.h"
#include "model/import/shared/bytes/Decompression.h"
#include "model/import/shared/bytes/FileStream.h"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <optional>
#include <tuple>
#include <utility>

namespace rafter {
namespace {

constexpr std::size_t headBytes = 64 << 10;
constexpr std::size_t stepBytes = 4 << 20;

class MemoryStream final : public ByteStream {
public:
    explicit MemoryStream(std::string_view bytes) : m_bytes(bytes) {}

    Result<std::size_t> read(std::span<char> buffer) override {
        const auto count = m_bytes.copy(buffer.data(), buffer.size(), m_position);
        m_position += count;
        return count;
    }
    std::string_view bytes() const { return m_bytes; }
    std::size_t position() const { return m_position; }

private:
    std::string_view m_bytes;
    std::size_t m_position = 0;
};

/// Grows with realloc(), which moves large blocks without copying or clearing them.
class GrowingBuffer {
public:
    std::span<char> room(std::size_t offset, std::size_t size) {
        if (offset + size > m_capacity) {
            const auto capacity = std::max(offset + size, m_capacity + m_capacity / 4);
            auto* grown = static_cast<char*>(std::realloc(m_bytes.get(), capacity));
            if (grown == nullptr) {
                throw std::bad_alloc();
            }
            std::ignore = m_bytes.release();
            m_bytes.reset(grown);
            m_capacity = capacity;
        }
        return {m_bytes.get() + offset, size};
    }
    std::string_view first(std::size_t size) const { return {m_bytes.get(), size}; }

private:
    std::unique_ptr<char, void (*)(void*)> m_bytes{nullptr, std::free};
    std::size_t m_capacity = 0;
};

class LayeredInput final : public Input {
public:
    LayeredInput(std::unique_ptr<FileStream> file, std::filesystem::path path, std::stop_token stop)
        : m_file(file.get()), m_stream(std::move(file)), m_path(std::move(path)),
          m_stop(std::move(stop)) {}
    LayeredInput(std::unique_ptr<MemoryStream> memory, std::stop_token stop)
        : m_memory(memory.get()), m_stream(std::move(memory)), m_stop(std::move(stop)) {}

    /// Reads the head, putting a decompressor in front of the stream for each layer found.
    Result<void> start() {
        while (true) {
            m_head.resize(headBytes);
            const auto count = readStream(m_head);
            if (!count) {
                return tl::unexpected(count.error());
            }
            m_head.resize(*count);
            if (!isCompressed(m_head)) {
                return {};
            }
            if (++m_layers > limits::compressionLayers.value) {
                return failLimit(limits::compressionLayers);
            }
            m_statedSize = statedUnpackedSize(m_head).value_or(0);
            m_stream = decompress(m_head, std::move(m_stream), m_stop);
        }
    }

    std::string_view head() const override { return m_head; }

    Result<std::string_view> whole() override {
        if (!m_whole) {
            const auto bytes = direct() ? take(m_direct->size()) : takeAllUnpacked();
            if (!bytes) {
                return bytes;
            }
            m_whole = *bytes;
        }
        return *m_whole;
    }

    void passed(std::size_t offset) override {
        constexpr std::size_t stillInUseBytes = 16 << 20;
        if (m_mapping) {
            offset = std::min(offset, m_mapping->bytes().size());
            m_mapping->releaseBefore(offset - std::min(offset, stillInUseBytes));
        }
    }

    Result<std::size_t> read(std::span<char> buffer) override {
        const auto fromHead =
            m_position < m_head.size() ? m_head.copy(buffer.data(), buffer.size(), m_position) : 0;
        auto fromStream = readStream(buffer.subspan(fromHead));
        if (!fromStream) {
            return fromStream;
        }
        m_position += fromHead + *fromStream;
        if (std::max(m_position, m_statedSize) > limits::streamedSize.value) {
            return failLimit(limits::streamedSize);
        }
        return fromHead + *fromStream;
    }

    Result<std::string_view> take(std::size_t size) override {
        if (m_stop.stop_requested()) {
            return failCancelled();
        }
        if (direct()) {
            if (m_mapping) {
                m_mapping->releaseBefore(m_position);
            }
            const auto bytes = m_direct->substr(m_position, size);
            m_position += bytes.size();
            return bytes;
        }
        std::size_t filled = 0;
        for (bool more = true; more && filled < size;) {
            const auto room = m_buffer.room(filled, std::min(size - filled, stepBytes));
            const auto count = read(room);
            if (!count) {
                return tl::unexpected(count.error());
            }
            filled += *count;
            more = *count == room.size();
        }
        return m_buffer.first(filled);
    }

    Result<std::uint64_t> skip(std::uint64_t size) override {
        std::uint64_t skipped = 0;
        for (bool more = true; more && skipped < size;) {
            const auto bytes = take(std::min<std::uint64_t>(size - skipped, headBytes * 4));
            if (!bytes) {
                return tl::unexpected(bytes.error());
            }
            skipped += bytes->size();
            more = !bytes->empty();
        }
        return skipped;
    }

    double fractionRead() const override {
        const auto size = m_file != nullptr ? m_file->size() : m_memory->bytes().size();
        const auto packed = m_file != nullptr ? m_file->position() : m_memory->position();
        const auto done = m_layers > 0 ? packed : m_position;
        return size == 0 ? 0 : static_cast<double>(done) / static_cast<double>(size);
    }

    bool truncated() const override { return m_stream->truncated(); }

    Result<void> checkIntact() const override {
        if ((m_mapping && m_mapping->lostPages()) || (m_file != nullptr && m_file->shrank())) {
            return fail("the file shrank while it was read",
                        "Open it again once it is fully written.");
        }
        return {};
    }

    bool isPlainFile() const override {
        return !m_path.empty() && m_layers == 0 && m_file->size() > 0;
    }

    const std::filesystem::path& path() const override { return m_path; }

private:
    Result<std::string_view> takeAllUnpacked() {
        const auto limit = limits::unpackedSize.value;
        try {
            for (std::uint64_t unbroken = 0; std::max(m_position, m_statedSize) <= limit;) {
                const auto room = m_buffer.room(m_position, stepBytes);
                const auto count = read(room);
                if (!count || *count < room.size()) {
                    return count.map([this](auto) { return m_buffer.first(m_position); });
                }
                const std::string_view step(room.data(), room.size());
                const bool breaks = step.find('\n') != std::string_view::npos ||
                                    step.find('\r') != std::string_view::npos;
                // Twice the limit, since UTF-16 takes two bytes for a character.
                if (unbroken = breaks ? 0 : unbroken + *count;
                    unbroken > 2 * limits::lineLength.value) {
                    return failLimit(limits::lineLength, "a line");
                }
            }
        } catch (const std::bad_alloc&) {
            // More memory would not help a file that is past the limit, so count the rest.
            m_buffer = {};
            if (!skip(limit + 1 - m_position) || m_position <= limit) {
                throw;
            }
        }
        return failLimit(limits::unpackedSize);
    }

    Result<std::size_t> readStream(std::span<char> buffer) {
        std::size_t filled = 0;
        while (filled < buffer.size()) {
            if (m_stop.stop_requested()) {
                return failCancelled();
            }
            const auto count = m_stream->read(buffer.subspan(filled));
            if (!count) {
                return count;
            }
            if (*count == 0) {
                break;
            }
            filled += *count;
        }
        return filled;
    }

    /// Whether all bytes can be had without a copy. Maps the file when first asked.
    bool direct() {
        if (!std::exchange(m_triedDirect, true) && m_layers == 0) {
            if (m_memory != nullptr) {
                m_direct = m_memory->bytes();
            } else if (m_mapping = m_file->map(); m_mapping) {
                m_direct = m_mapping->bytes();
            }
        }
        return m_direct.has_value();
    }

    /// One of these two is the innermost stream, which m_stream owns.
    FileStream* m_file = nullptr;
    MemoryStream* m_memory = nullptr;
    std::unique_ptr<ByteStream> m_stream;
    std::filesystem::path m_path;
    std::stop_token m_stop;
    std::uint64_t m_layers = 0;
    std::uint64_t m_statedSize = 0;
    std::string m_head;
    std::uint64_t m_position = 0;
    bool m_triedDirect = false;
    std::unique_ptr<MappedFile> m_mapping;
    std::optional<std::string_view> m_direct;
    std::optional<std::string_view> m_whole;
    GrowingBuffer m_buffer;
};

Result<std::unique_ptr<Input>> started(std::unique_ptr<LayeredInput> input) {
    if (const auto ready = input->start(); !ready) {
        return tl::unexpected(ready.error());
    }
    return input;
}

} // namespace

Result<std::unique_ptr<Input>> Input::open(const std::filesystem::path& path,
                                           std::stop_token stop) {
    auto file = FileStream::open(path, stop);
    if (!file) {
        return tl::unexpected(file.error());
    }
    return started(
        std::make_unique<LayeredInput>(std::move(*file), path == "-" ? "" : path, std::move(stop)));
}

Result<std::unique_ptr<Input>> Input::fromBytes(std::string_view bytes, std::stop_token stop) {
    return started(
        std::make_unique<LayeredInput>(std::make_unique<MemoryStream>(bytes), std::move(stop)));
}

} // namespace rafter
