#include "model/import/formats/torch/EventStream.h"

#include "model/import/formats/torch/TraceWindow.h"
#include "model/import/shared/Limits.h"

#include <algorithm>

namespace rafter::torch_trace {
namespace {

constexpr auto notFound = std::string_view::npos;
constexpr std::string_view whiteSpace = " \t\r\n";

/// The offset just past the bracket that opens the events.
std::size_t findEvents(std::string_view text) {
    const auto first = text.find_first_of("[{");
    const bool bareArray = first != notFound && text[first] == '[';
    const auto bracket = bareArray ? first : text.find('[', text.find("\"traceEvents\""));
    return bracket == notFound ? notFound : bracket + 1;
}

/// After a damaged event at the start of `text`: the offset of the next event, or of the bracket
/// that ends the events.
std::size_t findResumption(std::string_view text, bool isRestOfFile) {
    const auto start = text.find_first_not_of(", \t\r\n");
    if (const auto next = findEvent(text, start == notFound ? start : start + 1, isRestOfFile);
        next != notFound) {
        return next;
    }
    for (auto brace = text.find('}'); isRestOfFile && brace != notFound;
         brace = text.find('}', brace + 1)) {
        const auto next = text.find_first_not_of(whiteSpace, brace + 1);
        if (next != notFound && text[next] == ']') {
            return next;
        }
    }
    return notFound;
}

class EventReader {
public:
    EventReader(Input& input, const LoadOptions& options, const EventConsumer& consume)
        : m_window(input, options), m_consume(consume) {}

    Result<void> readHeader() {
        while (true) {
            if (auto extended = m_window.extend(); !extended) {
                return extended;
            }
            if (const auto events = findEvents(m_window.text()); events != notFound) {
                m_remainder.metadata = m_window.text().substr(0, events);
                m_window.discard(events);
                return {};
            }
            if (m_window.holdsRestOfFile()) {
                return fail("the JSON has no traceEvents, or is cut off before them",
                            "Write the trace with torch.profiler's export_chrome_trace().");
            }
        }
    }

    Result<void> readEvents() {
        Result<void> step;
        while (step && !m_remainder.cutOff) {
            const auto text = m_window.text();
            JsonCursor cursor(std::to_address(text.begin()));
            cursor.consume(',');
            if (cursor.peek() == ']') {
                return readFooter();
            }
            if (const auto* run = m_window.runAt(cursor.position())) {
                m_remainder.repairedEvents += run->repairedEvents;
                m_window.discard(static_cast<std::size_t>(run->end - text.data()));
                step = m_consume(run->batch);
                continue;
            }
            EventText event;
            const bool whole = readEvent(cursor, event);
            const auto length = static_cast<std::size_t>(cursor.position() - text.data());
            if (whole) {
                m_remainder.repairedEvents += cursor.sawBadEscape() ? 1 : 0;
                m_window.discard(length);
                step = take(event);
            } else if (cursor.nestedTooDeeply()) {
                return failLimit(limits::nesting, "an event of the trace");
            } else if (length < text.size()) {
                step = skipDamagedEvent();
            } else if (m_window.holdsRestOfFile()) {
                m_remainder.cutOff = true;
            } else {
                step = m_window.extend();
            }
        }
        return step;
    }

    TraceRemainder remainder() && { return std::move(m_remainder); }

private:
    Result<void> take(const EventText& text) {
        if (text.phase.empty() && ++m_strayEvents > limits::strayEvents.value) {
            return failLimit(limits::strayEvents, "the trace");
        }
        m_batch.clear();
        m_batch.addIfUsed(text);
        return m_consume(m_batch);
    }

    Result<void> skipDamagedEvent() {
        while (true) {
            const auto text = m_window.text();
            if (const auto next = findResumption(text, m_window.holdsRestOfFile());
                next != notFound) {
                m_remainder.skippedEvents += countEvents(text.substr(0, next));
                m_window.discard(next);
                return {};
            }
            if (m_window.holdsRestOfFile()) {
                m_remainder.cutOff = true;
                return {};
            }
            if (auto extended = m_window.extend(); !extended) {
                return extended;
            }
        }
    }

    static std::uint64_t countEvents(std::string_view damaged) {
        std::uint64_t count = 0;
        for (auto key = damaged.find("\"ph\""); key != notFound;
             key = damaged.find("\"ph\"", key + 1)) {
            ++count;
        }
        return std::max<std::uint64_t>(count, 1);
    }

    /// Reads to the end of the file, which checks a compressed file's checksum.
    Result<void> readFooter() {
        const auto headerBytes = m_remainder.metadata.size();
        while (true) {
            if (m_remainder.metadata.size() - headerBytes < limits::eventSize.value) {
                m_remainder.metadata += m_window.text();
            }
            m_window.discard(m_window.text().size());
            if (m_window.holdsRestOfFile()) {
                m_remainder.hasAnotherTrace =
                    m_remainder.metadata.find("\"ph\"", headerBytes) != notFound;
                return {};
            }
            if (auto extended = m_window.extend(); !extended) {
                return extended;
            }
        }
    }

    TraceWindow m_window;
    const EventConsumer& m_consume;
    EventBatch m_batch;
    TraceRemainder m_remainder;
    std::uint64_t m_strayEvents = 0;
};

} // namespace

Result<TraceRemainder> streamEvents(Input& input, const LoadOptions& options,
                                    const EventConsumer& consume) {
    EventReader reader(input, options, consume);
    return reader.readHeader().and_then([&] { return reader.readEvents(); }).map([&] {
        return std::move(reader).remainder();
    });
}

} // namespace rafter::torch_trace
