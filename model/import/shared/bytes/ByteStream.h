#pragma once

#include "model/base/Result.h"

#include <span>

namespace rafter {

/// Bytes that can be read once, in order.
class ByteStream {
public:
    virtual ~ByteStream() = default;

    /// Returns how many bytes were read, which may be fewer than asked for, and 0 at the end.
    virtual Result<std::size_t> read(std::span<char> buffer) = 0;

    /// Whether the end came in the middle of a compressed frame.
    virtual bool truncated() const { return false; }
};

} // namespace rafter
