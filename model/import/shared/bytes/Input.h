#pragma once

#include "model/base/Result.h"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <stop_token>
#include <string_view>

namespace rafter {

/// The bytes of a file, of standard input or of a buffer, unpacked if they are gzip or zstd.
/// An importer uses one of whole(), read(), or take() with skip(). Each fails as cancelled once a
/// stop is requested.
class Input {
public:
    /// "-" is standard input.
    static Result<std::unique_ptr<Input>> open(const std::filesystem::path& path,
                                               std::stop_token stop = {});
    /// `bytes` must outlive the Input.
    static Result<std::unique_ptr<Input>> fromBytes(std::string_view bytes,
                                                    std::stop_token stop = {});
    virtual ~Input() = default;

    /// The first 64 KiB. Consumes nothing.
    virtual std::string_view head() const = 0;

    /// Everything at once; valid while the Input lives. A plain file is mapped, not copied.
    virtual Result<std::string_view> whole() = 0;

    /// Says that a pass over whole() has come this far, so that the mapped pages well behind can
    /// leave memory. They stay readable.
    virtual void passed(std::size_t offset) = 0;

    /// The next bytes. Fills the buffer unless the end comes first, and returns the count.
    virtual Result<std::size_t> read(std::span<char> buffer) = 0;

    /// The next `size` bytes, or fewer at the end; valid until the next call. A plain file is not
    /// copied, and memory grows only with the bytes that are really there.
    virtual Result<std::string_view> take(std::size_t size) = 0;

    /// Steps over `size` bytes, or fewer at the end, and returns the count.
    virtual Result<std::uint64_t> skip(std::uint64_t size) = 0;

    /// How much of the underlying file has been consumed, from 0 to 1. Stays 0 for a pipe.
    virtual double fractionRead() const = 0;

    /// Whether the compressed stream ended early. The loader then adds the warning.
    virtual bool truncated() const = 0;

    /// Fails if the file shrank while it was read, so that what was read is to be discarded.
    virtual Result<void> checkIntact() const = 0;

    /// Whether path() names a regular file that holds exactly these bytes.
    virtual bool isPlainFile() const = 0;

    /// Empty for standard input and buffers.
    virtual const std::filesystem::path& path() const = 0;
};

} // namespace rafter
