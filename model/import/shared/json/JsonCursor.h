#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace rafter::json {

/// Walks JSON in place, forgiving what PyTorch writes wrongly: lone backslashes, control characters
/// in strings, bare words such as `nan`, absent values and trailing commas. The text must be
/// followed by `padding` zero bytes. After a failure the cursor stays where the fault is.
class JsonCursor {
public:
    static constexpr std::size_t padding = 32;

    explicit JsonCursor(const char* position) : m_position(position) {}

    const char* position() const { return m_position; }
    bool sawBadEscape() const { return m_sawBadEscape; }
    bool nestedTooDeeply() const { return m_nestedTooDeeply; }

    /// The next character that is not white space.
    char peek() {
        m_position = skipWhiteSpace(m_position);
        return *m_position;
    }

    bool consume(char character) {
        const bool found = *m_position == character || peek() == character;
        m_position += found ? 1 : 0;
        return found;
    }

    /// The text of a string, with its escapes as they are, or of a number or a bare word. An array
    /// or an object is given whole, with its brackets.
    bool readValue(std::string_view& text) {
        const char first = peek();
        if (first == '"') {
            return readString(text);
        }
        const char* start = m_position;
        if (first == '{' || first == '[') {
            ++m_position;
            if (!onCopy<&JsonCursor::leaveContainer>()) {
                return false;
            }
        } else {
            m_position = findFirstOf<',', '}', ']', '"', ' ', '\n'>(m_position);
        }
        text = {start, m_position};
        return true;
    }

    /// Reads an object. `member(key)` reads or skips the value, and says whether that worked.
    template <typename Member>
    bool readObject(const Member& member) {
        return consume('{') && readMember(member) && finishObject(member);
    }

    /// Reads the next member of an object, if one comes.
    template <typename Member>
    bool readMember(const Member& member) {
        std::string_view key;
        return peek() != '"' || (readString(key) && consumeColon() && member(key));
    }

    /// Reads the rest of an object, from behind one of its values.
    template <typename Member>
    bool finishObject(const Member& member) {
        while (consume(',')) {
            if (!readMember(member)) {
                return false;
            }
        }
        return consume('}');
    }

    /// Moves past `separator`, white space and exactly `key`, or stays where it is.
    template <std::size_t Size>
    bool consumeKey(char separator, const char (&key)[Size]) {
        static_assert(Size <= padding);
        if (*m_position != separator) {
            return false;
        }
        const char* start = skipWhiteSpace(m_position + 1);
        const bool found = std::memcmp(start, key, Size - 1) == 0;
        m_position = found ? start + Size - 1 : m_position;
        return found;
    }

    /// From between two members of an object, moves to its closing brace in one scan. Stays where
    /// it is if the rest holds an escape or a nested value, which must be read member by member.
    void skipPlainMembers() {
        const char* end = findFirstOf<'}', '{', '[', '\\'>(m_position);
        if (*end == '}' && !endsInString(m_position, end)) {
            m_position = end;
        }
    }

private:
    static bool isWhiteSpace(char character) {
        return static_cast<unsigned char>(character - 1) < ' ';
    }

    static const char* skipWhiteSpace(const char* text) {
#ifdef __SSE2__
        // An indentation is passed in one step.
        if (isWhiteSpace(text[0]) && isWhiteSpace(text[1])) {
            const auto bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text));
            const auto blanks = _mm_cmpeq_epi8(bytes, _mm_set1_epi8(' ')) |
                                _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\n'));
            text += __builtin_ctz(~static_cast<unsigned>(_mm_movemask_epi8(blanks)));
        }
#endif
        while (isWhiteSpace(*text)) {
            ++text;
        }
        return text;
    }

    static bool endsInString(const char* text, const char* end) {
#ifdef __SSE2__
        unsigned quotes = 0;
        for (; text < end; text += sizeof(__m128i)) {
            const auto bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text));
            const auto mask = _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('"')));
            const auto inRange = (1U << std::min<std::ptrdiff_t>(end - text, 16)) - 1;
            quotes ^= static_cast<unsigned>(mask) & inRange;
        }
        return __builtin_parity(quotes) != 0;
#else
        return std::count(text, end, '"') % 2 != 0;
#endif
    }

    /// Also stops at a zero byte.
    template <char... Wanted>
    static const char* findFirstOf(const char* text) {
#ifdef __SSE2__
        for (;; text += sizeof(__m128i)) {
            const auto bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text));
            const auto hits = (_mm_cmpeq_epi8(bytes, _mm_setzero_si128()) | ... |
                               _mm_cmpeq_epi8(bytes, _mm_set1_epi8(Wanted)));
            if (const auto mask = static_cast<unsigned>(_mm_movemask_epi8(hits)); mask != 0) {
                return text + __builtin_ctz(mask);
            }
        }
#else
        while (*text != 0 && ((*text != Wanted) && ...)) {
            ++text;
        }
        return text;
#endif
    }

    bool consumeColon() {
        const bool isUsual = std::memcmp(m_position, ": ", 2) == 0;
        m_position += isUsual ? 2 : 0;
        return isUsual || consume(':');
    }

    bool readString(std::string_view& text) {
        const char* start = m_position + 1;
        m_position = findFirstOf<'"', '\\'>(start);
        if (*m_position != '"' && !onCopy<&JsonCursor::passEscapes>()) {
            return false;
        }
        text = {start, m_position++};
        return true;
    }

    /// Keeps this cursor's address from a function that is not inlined, so that it can live in
    /// registers.
    template <bool (JsonCursor::*Step)()>
    bool onCopy() {
        auto copy = *this;
        const bool worked = (copy.*Step)();
        *this = copy;
        return worked;
    }

    /// Moves to the closing quote of a string, from a backslash or a zero byte within it.
    bool passEscapes();

    /// Moves past the bracket that closes the array or object that the cursor is in.
    bool leaveContainer();

    const char* m_position;
    bool m_sawBadEscape = false;
    bool m_nestedTooDeeply = false;
};

} // namespace rafter::json
