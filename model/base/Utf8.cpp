#include "model/base/Utf8.h"

#include <algorithm>

namespace rafter {
namespace {

bool isContinuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// The length of the well-formed sequence at the start of `text`, or 0.
std::size_t sequenceLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length ||
        !std::ranges::all_of(text.substr(1, length - 1), isContinuation)) {
        return 0;
    }
    const auto second = static_cast<unsigned char>(text[1]);
    const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
    const bool outside = (lead == 0xED && second > 0x9F) || (lead == 0xF4 && second > 0x8F);
    return overlong || outside ? 0 : length;
}

std::size_t offsetOfCharacter(std::string_view text, std::size_t index) {
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        if (!isContinuation(text[offset]) && index-- == 0) {
            return offset;
        }
    }
    return text.size();
}

} // namespace

std::string printableUtf8(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const auto length = sequenceLength(text);
        const auto lead = static_cast<unsigned char>(text[0]);
        if (length == 0) {
            result += "\uFFFD";
        } else if (lead < 0x20 || lead == 0x7F ||
                   (lead == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0)) {
            result += ' ';
        } else {
            result += text.substr(0, length);
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::size_t characterCount(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, isContinuation));
}

std::string elideMiddle(std::string_view text, std::size_t limit) {
    const auto count = characterCount(text);
    if (count <= limit || limit == 0) {
        return std::string(text);
    }
    const auto tail = (limit - 1) / 3;
    const auto head = limit - 1 - tail;
    return std::string(text.substr(0, offsetOfCharacter(text, head))) + "…" +
           std::string(text.substr(offsetOfCharacter(text, count - tail)));
}

} // namespace rafter
