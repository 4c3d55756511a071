#include "model/import/shared/json/JsonString.h"

#include <unicode/utf16.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <iterator>
#include <optional>

namespace rafter::json {
namespace {

constexpr std::string_view escapeLetters = "\"\\/bfnrt";
constexpr std::string_view escapedCharacters = "\"\\/\b\f\n\r\t";
constexpr std::size_t unicodeEscapeLength = 6;

/// The UTF-16 unit of a `\uXXXX` at the start of `text`.
std::optional<std::uint32_t> escapedUnit(std::string_view text) {
    if (text.size() < unicodeEscapeLength || !text.starts_with("\\u")) {
        return std::nullopt;
    }
    std::uint32_t unit = 0;
    const auto* end = text.data() + unicodeEscapeLength;
    const auto parsed = std::from_chars(text.data() + 2, end, unit, 16);
    return parsed.ptr == end ? std::optional(unit) : std::nullopt;
}

} // namespace

std::size_t escapeLength(std::string_view text) {
    if (text.size() >= 2 && escapeLetters.find(text[1]) != std::string_view::npos) {
        return 2;
    }
    return escapedUnit(text) ? unicodeEscapeLength : 0;
}

std::string unescape(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        auto length = text[0] == '\\' ? escapeLength(text) : 0;
        if (length == unicodeEscapeLength) {
            std::u16string units{static_cast<char16_t>(*escapedUnit(text))};
            const auto next = escapedUnit(text.substr(length)).value_or(0);
            if (U16_IS_LEAD(units[0]) && U16_IS_TRAIL(next)) {
                units += static_cast<char16_t>(next);
                length *= 2;
            } else if (U16_IS_SURROGATE(units[0])) {
                units = u"\uFFFD";
            }
            utf8::utf16to8(units.begin(), units.end(), std::back_inserter(result));
        } else {
            result += length == 0 ? text[0] : escapedCharacters[escapeLetters.find(text[1])];
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

} // namespace rafter::json
