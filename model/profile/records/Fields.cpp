#include "model/profile/records/Fields.h"

#include "model/base/Missing.h"

#include <bit>
#include <cstring>

namespace rafter::records {
namespace {

static_assert(std::endian::native == std::endian::little);

// Most counters and durations are whole numbers, which a varint holds in far fewer than 8 bytes.
constexpr std::uint64_t missingTag = 0;
constexpr std::uint64_t doubleTag = 1;
constexpr std::uint64_t wholeOffset = 2;
constexpr double largestWhole = 0x1p53;

} // namespace

void FieldWriter::put(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        m_bytes.push_back(static_cast<char>(value | 0x80));
    }
    m_bytes.push_back(static_cast<char>(value));
}

void FieldWriter::put(std::int64_t value) {
    put(static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
}

void FieldWriter::put(double value) {
    if (std::isnan(value)) {
        put(missingTag);
    } else if (!std::signbit(value) && value <= largestWhole && std::trunc(value) == value) {
        put(static_cast<std::uint64_t>(value) + wholeOffset);
    } else {
        put(doubleTag);
        const auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
        m_bytes.append(bytes.data(), bytes.size());
    }
}

void FieldWriter::put(std::string_view text) {
    put(std::uint64_t{text.size()});
    m_bytes.append(text);
}

void FieldReader::get(std::uint64_t& value) {
    value = 0;
    for (int shift = 0; shift < 64 && !m_rest.empty(); shift += 7) {
        const auto byte = static_cast<unsigned char>(m_rest.front());
        m_rest.remove_prefix(1);
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) {
            return;
        }
    }
    value = 0;
    reject();
}

void FieldReader::get(std::int64_t& value) {
    const auto folded = take<std::uint64_t>();
    value = static_cast<std::int64_t>(folded >> 1 ^ (0 - (folded & 1)));
}

void FieldReader::get(double& value) {
    const auto tag = take<std::uint64_t>();
    value = tag >= wholeOffset ? static_cast<double>(tag - wholeOffset) : missing;
    if (tag != doubleTag) {
        return;
    }
    if (m_rest.size() < sizeof value) {
        reject();
        return;
    }
    std::memcpy(&value, m_rest.data(), sizeof value);
    m_rest.remove_prefix(sizeof value);
}

void FieldReader::get(std::string& text) {
    const auto size = count();
    text = m_rest.substr(0, size);
    m_rest.remove_prefix(size);
}

std::size_t FieldReader::count() {
    const auto size = take<std::uint64_t>();
    if (size > m_rest.size()) {
        reject();
        return 0;
    }
    return size;
}

void FieldReader::reject() {
    m_ok = false;
    m_rest = {};
}

} // namespace rafter::records
