#pragma once

#include "model/import/shared/json/JsonCursor.h"

namespace rafter::torch_trace {

using json::JsonCursor;

/// The fields of an event that Rafter uses, as they stand in the JSON; empty where absent.
struct EventText {
    /// Written out, because GCC clears an aggregate of this size with an instruction that takes
    /// longer to start than most events take to read.
    EventText() noexcept {} // NOLINT(modernize-use-equals-default)

    std::string_view phase;
    std::string_view category;
    std::string_view name;
    std::string_view process;
    std::string_view thread;
    std::string_view startUs;
    std::string_view durationUs;
    std::string_view correlation;
    std::string_view device;
    std::string_view stream;
    std::string_view grid;
    std::string_view block;
    std::string_view registers;
    std::string_view sharedBytes;
    std::string_view bytes;
    std::string_view sequence;
    std::string_view arguments; ///< The whole object.
    bool hasDetail = false;     ///< The arguments hold shapes, or describe a collective.
};

/// Unlike operator==, this always compiles to a few comparisons of whole words.
template <std::size_t Size>
bool is(std::string_view key, const char (&literal)[Size]) {
    return key.size() == Size - 1 && std::equal(literal, literal + Size - 1, key.begin());
}

/// False if the text at the cursor is not a whole object.
bool readEvent(JsonCursor& cursor, EventText& event);

/// Moves past an arrow between a call and a kernel, or stays where it is. They are a third of a
/// trace's events, and say nothing that the correlation ids do not.
inline bool skipArrow(JsonCursor& cursor) {
    auto ahead = cursor;
    if (ahead.peek() != '{' ||
        !(ahead.consumeKey('{', R"("ph": "f")") || ahead.consumeKey('{', R"("ph": "s")"))) {
        return false;
    }
    ahead.skipPlainMembers();
    if (!ahead.consume('}')) {
        return false;
    }
    cursor = ahead;
    return true;
}

/// The offset of the first whole object with a phase that starts at or after `from`; npos if there
/// is none. `text` must be padded as JsonCursor asks.
std::size_t findEvent(std::string_view text, std::size_t from, bool isRestOfFile);

} // namespace rafter::torch_trace
