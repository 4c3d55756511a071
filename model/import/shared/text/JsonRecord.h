#pragma once

#include <optional>
#include <string>
#include <vector>

namespace rafter::text {

/// The members of a JSON object, as the headings and cells of a row.
struct JsonRecord {
    std::vector<std::string> keys;
    std::vector<std::string> values; ///< Strings unescaped, and anything else as it is written.
    std::size_t end = 0;             ///< Where the object ends in its text.
};

/// JSON objects anywhere in a text, which may be cut off or have other lines around them.
class JsonText {
public:
    explicit JsonText(std::string_view text);

    /// The object that starts at `offset`; empty if there is no whole one.
    std::optional<JsonRecord> recordAt(std::size_t offset) const;

private:
    std::string m_padded;
};

} // namespace rafter::text
