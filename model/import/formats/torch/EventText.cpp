#include "model/import/formats/torch/EventText.h"

namespace rafter::torch_trace {
namespace {

std::string_view* eventField(EventText& event, std::string_view key) {
    return is(key, "ph")     ? &event.phase
           : is(key, "ts")   ? &event.startUs
           : is(key, "cat")  ? &event.category
           : is(key, "pid")  ? &event.process
           : is(key, "tid")  ? &event.thread
           : is(key, "dur")  ? &event.durationUs
           : is(key, "name") ? &event.name
                             : nullptr;
}

std::string_view* argumentField(EventText& event, std::string_view key) {
    event.hasDetail |= is(key, "Input Dims") || is(key, "Input dims") || is(key, "Collective name");
    return is(key, "Sequence number")        ? &event.sequence
           : is(key, "correlation")          ? &event.correlation
           : is(key, "device")               ? &event.device
           : is(key, "stream")               ? &event.stream
           : is(key, "grid")                 ? &event.grid
           : is(key, "block")                ? &event.block
           : is(key, "bytes")                ? &event.bytes
           : is(key, "registers per thread") ? &event.registers
           : is(key, "shared memory")        ? &event.sharedBytes
                                             : nullptr;
}

/// Reads the members that come next in the order in which PyTorch writes them, which is much
/// faster than looking each key up. Whatever is left takes the general way.
class UsualMembers {
public:
    explicit UsualMembers(JsonCursor& cursor) : m_cursor(cursor) {}

    template <std::size_t Size>
    void operator()(const char (&key)[Size], std::string_view& field) {
        if (m_isSound && m_cursor.consumeKey(',', key)) {
            m_isSound = m_cursor.readValue(field);
        }
    }

    bool isSound() const { return m_isSound; }

private:
    JsonCursor& m_cursor;
    bool m_isSound = true;
};

bool readArguments(JsonCursor& cursor, EventText& event) {
    std::string_view unused;
    const auto member = [&](std::string_view key) {
        auto* field = argumentField(event, key);
        return cursor.readValue(field != nullptr ? *field : unused);
    };
    if (!(cursor.consumeKey('{', R"("External id": )")
              ? cursor.readValue(unused)
              : cursor.consume('{') && cursor.readMember(member))) {
        return false;
    }
    UsualMembers usual(cursor);
    if (is(event.category, "cpu_op")) {
        usual(R"("Record function id": )", unused);
        usual(R"("Sequence number": )", event.sequence);
        const char* start = cursor.position();
        auto ahead = cursor;
        ahead.skipPlainMembers();
        if (std::string_view(start, ahead.position()).find("Seq") == std::string_view::npos) {
            cursor = ahead;
        }
    } else if (is(event.category, "python_function")) {
        cursor.skipPlainMembers();
    } else if (is(event.category, "kernel")) {
        usual(R"("queued": )", unused);
        usual(R"("device": )", event.device);
        usual(R"("context": )", unused);
        usual(R"("stream": )", event.stream);
        usual(R"("correlation": )", event.correlation);
        usual(R"("registers per thread": )", event.registers);
        usual(R"("shared memory": )", event.sharedBytes);
        usual(R"("blocks per SM": )", unused);
        usual(R"("warps per SM": )", unused);
        usual(R"("grid": )", event.grid);
        usual(R"("block": )", event.block);
    } else {
        usual(R"("cbid": )", unused);
        usual(R"("correlation": )", event.correlation);
    }
    return usual.isSound() && cursor.finishObject(member);
}

bool readMembers(JsonCursor& cursor, EventText& event) {
    std::string_view unused;
    const auto member = [&](std::string_view key) {
        if (is(key, "args") && cursor.peek() == '{') {
            const char* start = cursor.position();
            const bool whole = readArguments(cursor, event);
            event.arguments = {start, cursor.position()};
            return whole;
        }
        auto* field = eventField(event, key);
        return cursor.readValue(field != nullptr ? *field : unused);
    };
    if (cursor.peek() != '{' ||
        !(cursor.consumeKey('{', R"("ph": )") ? cursor.readValue(event.phase)
                                              : cursor.consume('{') && cursor.readMember(member))) {
        return false;
    }
    UsualMembers usual(cursor);
    // An arrow has nothing of use.
    if (is(event.phase, "f") || is(event.phase, "s")) {
        cursor.skipPlainMembers();
    } else {
        usual(R"("cat": )", event.category);
        usual(R"("name": )", event.name);
        usual(R"("pid": )", event.process);
        usual(R"("tid": )", event.thread);
        usual(R"("ts": )", event.startUs);
        usual(R"("dur": )", event.durationUs);
    }
    return usual.isSound() && cursor.finishObject(member);
}

} // namespace

[[gnu::flatten]] bool readEvent(JsonCursor& cursor, EventText& event) {
    auto inRegisters = cursor;
    const bool whole = readMembers(inRegisters, event);
    cursor = inRegisters;
    return whole;
}

std::size_t findEvent(std::string_view text, std::size_t from, bool isRestOfFile) {
    for (auto brace = text.find('{', from); brace < text.size();
         brace = text.find('{', brace + 1)) {
        JsonCursor cursor(text.data() + brace);
        if (EventText event; readEvent(cursor, event) && !event.phase.empty()) {
            return brace;
        }
        // Each brace that was passed over without a fault is inside this one, and no event.
        const auto reached = static_cast<std::size_t>(cursor.position() - text.data());
        if (reached >= text.size() && !isRestOfFile) {
            break;
        }
        brace = std::max(brace, reached - 1);
    }
    return std::string_view::npos;
}

} // namespace rafter::torch_trace
