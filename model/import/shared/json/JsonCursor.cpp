#include "model/import/shared/json/JsonCursor.h"

#include "model/import/shared/Limits.h"
#include "model/import/shared/json/JsonString.h"

namespace rafter::json {

bool JsonCursor::passEscapes() {
    constexpr std::size_t longestEscape = 6;
    while (*m_position == '\\') {
        m_sawBadEscape |= escapeLength({m_position, longestEscape}) == 0;
        m_position = findFirstOf<'"', '\\'>(m_position + (m_position[1] == 0 ? 1 : 2));
    }
    return *m_position == '"';
}

bool JsonCursor::leaveContainer() {
    for (std::size_t depth = 1; depth > 0;) {
        m_position = findFirstOf<'"', '{', '}', '[', ']'>(m_position);
        const char found = *m_position;
        if (found == '"') {
            // A stray quote would otherwise turn the events that follow inside out.
            std::string_view text;
            const char next = readString(text) ? peek() : '\0';
            if (next != ',' && next != ':' && next != ']' && next != '}') {
                return false;
            }
            continue;
        }
        depth = found == '{' || found == '[' ? depth + 1 : depth - 1;
        m_nestedTooDeeply = depth > limits::nesting.value;
        if (found == 0 || m_nestedTooDeeply) {
            return false;
        }
        ++m_position;
    }
    return true;
}

} // namespace rafter::json
