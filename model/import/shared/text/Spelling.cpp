#include "model/import/shared/text/Spelling.h"

#include "model/base/Utf8.h"

#include <algorithm>
#include <array>

namespace rafter::text {
namespace {

/// The ASCII for the character that starts `text`, and its length in bytes; 0 if it has none.
std::pair<char, std::size_t> asciiFor(std::string_view text) {
    static constexpr std::array<std::pair<std::string_view, char>, 6> lookalikes{{
        {"\u202F", ' '},
        {"\u2009", ' '},
        {"\u2212", '-'},
        {"\u2019", '\''},
        {"\u00B5", 'u'},
        {"\u03BC", 'u'},
    }};
    for (const auto& [spelling, ascii] : lookalikes) {
        if (text.starts_with(spelling)) {
            return {ascii, spelling.size()};
        }
    }
    const auto character = text.substr(0, 3);
    if (character.size() == 3 && character >= "\uFF01" && character <= "\uFF5E") {
        const int offset = (character[1] & 0x03) << 6 | (character[2] & 0x3F);
        return {static_cast<char>(' ' + offset), 3};
    }
    return {};
}

} // namespace

std::string lowerCase(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), toLower);
    return result;
}

std::string folded(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (isLetter(c) || isDigit(c)) {
            result += toLower(c);
        }
    }
    return result;
}

std::string plainAscii(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const auto [ascii, length] =
            (text.front() & 0x80) != 0 ? asciiFor(text) : std::pair<char, std::size_t>{};
        result += length > 0 ? ascii : text.front();
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::vector<std::string_view> words(std::string_view text, std::size_t gap) {
    std::vector<std::string_view> result;
    text = trimmed(text);
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (isBlank(text[at])) {
            const auto next = text.find_first_not_of(" \t", at);
            if (next - at >= gap || text[at] == '\t') {
                result.push_back(text.substr(start, at - start));
                start = next;
            }
            at = next;
        }
    }
    if (!text.empty()) {
        result.push_back(text.substr(start));
    }
    return result;
}

bool hasNumberCell(std::string_view line) {
    char before = ' ';
    for (const char c : line) {
        if (isDigit(c) && holds(" \t,;|\"", {&before, 1})) {
            return true;
        }
        before = c;
    }
    return false;
}

std::string cited(std::string_view text) {
    return '"' + elideMiddle(printableUtf8(text.substr(0, 1000)), 60) + '"';
}

} // namespace rafter::text
