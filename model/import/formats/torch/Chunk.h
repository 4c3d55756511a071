#pragma once

#include "model/import/formats/torch/Event.h"
#include "model/import/shared/bytes/Input.h"

namespace rafter::torch_trace {

/// Valid events that follow each other, parsed before the text in front of them. What looked like
/// the first may be part of something else, so they count only if the parse of that text ends at
/// `begin`.
struct EventRun {
    const char* begin = nullptr;
    const char* end = nullptr;
    EventBatch batch;
    std::uint64_t repairedEvents = 0;
};

/// A piece of a trace, cut at any byte.
class Chunk {
public:
    /// Takes the memory that read() and parseAhead() need as a rule.
    void allocate();

    /// Replaces the text with the input's next bytes.
    Result<void> read(Input& input);

    void parseAhead();

    /// Puts the unfinished end of the chunk before in front of the text.
    void prepend(std::string_view earlier);

    /// Followed by JsonCursor::padding zero bytes.
    std::string_view text() const { return {m_bytes.data() + m_begin, m_end - m_begin}; }
    const EventRun& run() const { return m_run; }
    bool isLast() const { return m_isLast; }
    double fractionRead() const { return m_fractionRead; }

private:
    std::string m_bytes;
    std::size_t m_begin = 0;
    std::size_t m_end = 0;
    bool m_isLast = false;
    double m_fractionRead = 0;
    EventRun m_run;
};

} // namespace rafter::torch_trace
