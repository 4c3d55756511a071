#include "model/import/formats/torch/TraceWindow.h"

#include "model/import/shared/Limits.h"

namespace rafter::torch_trace {

Result<void> TraceWindow::extend() {
    if (m_text.size() > limits::eventSize.value) {
        return failLimit(limits::eventSize, "an event of the trace");
    }
    if (m_options.stop.stop_requested()) {
        return failCancelled();
    }
    const std::string kept(m_text);
    return m_chunks.next().map([&](Chunk* chunk) {
        chunk->prepend(kept);
        m_chunk = chunk;
        m_text = chunk->text();
        if (m_options.progress) {
            m_options.progress(chunk->fractionRead());
        }
    });
}

} // namespace rafter::torch_trace
