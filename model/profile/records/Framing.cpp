#include "model/profile/records/Framing.h"

#include <zlib.h>

#include <array>
#include <bit>
#include <cstring>

namespace rafter::records {
namespace {

constexpr std::size_t typeAndLengthSize = 6;
constexpr std::size_t headSize = 8;
constexpr std::size_t checksumSize = 4;

template <typename T>
T load(std::string_view bytes, std::size_t offset) {
    T value{};
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

template <typename T>
void store(std::string& bytes, T value) {
    const auto stored = std::bit_cast<std::array<char, sizeof value>>(value);
    bytes.append(stored.data(), stored.size());
}

std::uint32_t checksumOf(std::string_view bytes) {
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::uint16_t headCheck(std::string_view head) {
    return static_cast<std::uint16_t>(checksumOf(head.substr(0, typeAndLengthSize)));
}

} // namespace

void appendRecord(std::string& bytes, std::uint16_t type, std::string_view payload) {
    const auto start = bytes.size();
    store(bytes, type);
    store(bytes, static_cast<std::uint32_t>(payload.size()));
    store(bytes, headCheck(std::string_view(bytes).substr(start)));
    bytes.append(payload);
    store(bytes, checksumOf(payload));
}

void RecordSplitter::feed(std::string_view bytes) {
    m_buffer.erase(0, m_position);
    m_dropped += m_position;
    m_position = 0;
    m_buffer.append(bytes);
}

std::uint64_t RecordSplitter::pendingSize() const {
    const auto rest = std::string_view(m_buffer).substr(m_position);
    return rest.size() < headSize ? 0 : m_droppedZeros + load<std::uint32_t>(rest, 2);
}

/// A file system may fill the end of a file with zeros after a power cut, from any byte on.
RecordSplitter::Record RecordSplitter::cutOrDamaged(std::size_t checkedSize) {
    const auto rest = std::string_view(m_buffer).substr(m_position);
    const auto written = rest.find_last_not_of('\0') + 1;
    if (written > 0 && (written >= checkedSize || rest.size() == checkedSize)) {
        return {State::Damaged};
    }
    // A head's worth of zeros is enough to make whatever follows count as damage.
    m_droppedZeros += rest.size() - headSize;
    m_buffer.resize(m_position);
    m_buffer.append(headSize, '\0');
    return {};
}

RecordSplitter::Record RecordSplitter::next() {
    const auto rest = std::string_view(m_buffer).substr(m_position);
    if (rest.size() < headSize) {
        return {};
    }
    if (load<std::uint16_t>(rest, typeAndLengthSize) != headCheck(rest)) {
        return cutOrDamaged(headSize);
    }
    const std::size_t length = load<std::uint32_t>(rest, 2);
    if (rest.size() < headSize + length + checksumSize) {
        return {};
    }
    const auto payload = rest.substr(headSize, length);
    if (load<std::uint32_t>(rest, headSize + length) != checksumOf(payload)) {
        return cutOrDamaged(headSize + length + checksumSize);
    }
    m_position += headSize + length + checksumSize;
    return {State::Whole, load<std::uint16_t>(rest, 0), payload};
}

} // namespace rafter::records
