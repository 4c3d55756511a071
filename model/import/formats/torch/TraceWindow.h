#pragma once

#include "model/import/formats/torch/ChunkQueue.h"
#include "model/import/shared/LoadOptions.h"

namespace rafter::torch_trace {

/// The part of a trace that has been read but not yet taken.
class TraceWindow {
public:
    TraceWindow(Input& input, const LoadOptions& options) : m_options(options), m_chunks(input) {}

    /// Followed by JsonCursor::padding zero bytes. Empty before the first extend().
    std::string_view text() const { return m_text; }
    bool holdsRestOfFile() const { return m_chunk->isLast(); }
    void discard(std::size_t size) { m_text.remove_prefix(size); }

    /// The events that were parsed ahead, if they start at this place in text(); otherwise null.
    const EventRun* runAt(const char* position) const {
        return position == m_chunk->run().begin ? &m_chunk->run() : nullptr;
    }

    /// Adds the next chunk to text(), which moves.
    Result<void> extend();

private:
    const LoadOptions& m_options;
    ChunkQueue m_chunks;
    const Chunk* m_chunk = nullptr;
    std::string_view m_text;
};

} // namespace rafter::torch_trace
