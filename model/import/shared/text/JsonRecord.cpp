#include "model/import/shared/text/JsonRecord.h"

#include "model/import/shared/Limits.h"
#include "model/import/shared/json/JsonCursor.h"
#include "model/import/shared/json/JsonString.h"

namespace rafter::text {

using json::JsonCursor;

JsonText::JsonText(std::string_view text) : m_padded(text) {
    m_padded.append(JsonCursor::padding, '\0');
}

std::optional<JsonRecord> JsonText::recordAt(std::size_t offset) const {
    JsonRecord record;
    JsonCursor cursor(m_padded.data() + offset);
    const bool whole = cursor.readObject([&](std::string_view key) {
        std::string_view value;
        if (!cursor.readValue(value) || record.keys.size() >= limits::columns.value) {
            return false;
        }
        record.keys.push_back(json::unescape(key));
        // The cursor leaves the CR of a CRLF on a number that ends its line.
        record.values.push_back(json::unescape(value.substr(0, value.find('\r'))));
        return true;
    });
    record.end = cursor.position() - m_padded.data();
    return whole ? std::optional(std::move(record)) : std::nullopt;
}

} // namespace rafter::text
