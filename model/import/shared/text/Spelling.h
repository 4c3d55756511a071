#pragma once

#include "model/base/Ascii.h"

#include <string>
#include <string_view>
#include <vector>

namespace rafter::text {

inline constexpr auto npos = std::string_view::npos;

constexpr bool isBlank(char c) {
    return c == ' ' || c == '\t';
}

constexpr std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isBlank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isBlank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string lowerCase(std::string_view text);

/// Only the letters, in lower case, and the digits: what is left of a label however it is typed.
std::string folded(std::string_view text);

/// With ASCII in place of full-width characters, thin spaces, the minus sign and the micro sign.
std::string plainAscii(std::string_view text);

/// The pieces between runs of at least `gap` blanks. A tab is always such a run.
std::vector<std::string_view> words(std::string_view text, std::size_t gap = 1);

/// The text from the start of `first` to the end of `last`, which are views of one string.
inline std::string_view spanning(std::string_view first, std::string_view last) {
    return {first.begin(), last.end()};
}

/// Whether a cell of the line starts with a digit, which no heading does.
bool hasNumberCell(std::string_view line);

/// In quotes and cut short, for a message.
std::string cited(std::string_view text);

} // namespace rafter::text
