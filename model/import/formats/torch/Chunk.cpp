#include "model/import/formats/torch/Chunk.h"

namespace rafter::torch_trace {
namespace {

/// Small enough to stay in a core's own cache between reading and parsing.
constexpr std::size_t chunkBytes = 512 << 10;
/// Room in front of a chunk for the unfinished event at the end of the one before.
constexpr std::size_t headroomBytes = 16 << 10;
constexpr std::size_t shortEventBytes = 128;

} // namespace

void Chunk::allocate() {
    m_bytes.resize(headroomBytes + chunkBytes + JsonCursor::padding);
    m_bytes.shrink_to_fit();
    m_run.batch.events.reserve(chunkBytes / shortEventBytes);
}

Result<void> Chunk::read(Input& input) {
    return input.read({m_bytes.data() + headroomBytes, chunkBytes}).map([&](auto count) {
        m_begin = headroomBytes;
        m_end = headroomBytes + count;
        m_isLast = count < chunkBytes;
        m_fractionRead = input.fractionRead();
        std::memset(m_bytes.data() + m_end, 0, JsonCursor::padding);
    });
}

void Chunk::parseAhead() {
    m_run.batch.clear();
    m_run.repairedEvents = 0;
    const auto first = findEvent(text(), 0, false);
    m_run.begin = m_run.end = first < text().size() ? text().data() + first : nullptr;
    while (m_run.end != nullptr) {
        JsonCursor cursor(m_run.end);
        cursor.consume(',');
        if (skipArrow(cursor)) {
            m_run.end = cursor.position();
            continue;
        }
        EventText event;
        if (!readEvent(cursor, event) || event.phase.empty()) {
            return;
        }
        m_run.batch.addIfUsed(event);
        m_run.repairedEvents += cursor.sawBadEscape() ? 1 : 0;
        m_run.end = cursor.position();
    }
}

void Chunk::prepend(std::string_view earlier) {
    if (earlier.size() > m_begin) {
        m_bytes.insert(0, earlier.size(), ' ');
        m_begin += earlier.size();
        m_end += earlier.size();
        m_run.begin = nullptr; // Its texts have moved.
    }
    m_begin -= earlier.size();
    earlier.copy(m_bytes.data() + m_begin, earlier.size());
}

} // namespace rafter::torch_trace
