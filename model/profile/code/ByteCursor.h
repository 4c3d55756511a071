#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace rafter {

/// Reads ELF's and DWARF's little-endian values. Never reads past its bytes: after the first value
/// that does not fit, ok() is false and the rest are zero.
class ByteCursor {
public:
    explicit ByteCursor(std::string_view bytes, std::uint64_t offset = 0) : m_rest(bytes) {
        take(offset);
    }

    bool ok() const { return m_ok; }
    std::string_view rest() const { return m_rest; }

    std::string_view take(std::uint64_t size) {
        if (size > m_rest.size()) {
            m_ok = false;
            m_rest = {};
            return {};
        }
        const auto taken = m_rest.substr(0, size);
        m_rest.remove_prefix(size);
        return taken;
    }

    template <typename T>
    T fixed() {
        T value{};
        if (const auto bytes = take(sizeof value); !bytes.empty()) {
            std::memcpy(&value, bytes.data(), bytes.size());
        }
        return value;
    }

    /// Up to the next NUL, which is consumed.
    std::string_view text() {
        const auto taken = take(m_rest.find('\0'));
        take(1);
        return taken;
    }

    std::uint64_t unsignedLeb() { return leb(false); }

    /// In two's complement, for wrapping addition.
    std::uint64_t signedLeb() { return leb(true); }

private:
    std::uint64_t leb(bool isSigned) {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64;) {
            const std::uint64_t byte = fixed<std::uint8_t>();
            value |= (byte & 0x7fU) << shift;
            shift += 7;
            if (byte < 0x80) {
                return isSigned && shift < 64 && byte >= 0x40 ? value | ~0ULL << shift : value;
            }
        }
        m_ok = false;
        m_rest = {};
        return 0;
    }

    std::string_view m_rest;
    bool m_ok = true;
};

} // namespace rafter
