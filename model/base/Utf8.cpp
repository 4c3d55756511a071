#include "model/base/Utf8.h"

#include <utf8.h>

#include <algorithm>

namespace rafter {
namespace {

bool isContinuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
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

bool isPrintableAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte < '\x7F'; });
}

std::string printableUtf8(std::string_view text) {
    if (isPrintableAscii(text)) {
        return std::string(text);
    }
    auto characters = utf8::utf8to32(utf8::replace_invalid(text));
    std::ranges::replace_if(
        characters, [](char32_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); },
        U' ');
    // XML, and so SVG, cannot hold these two.
    std::ranges::replace_if(
        characters, [](char32_t code) { return code == 0xFFFE || code == 0xFFFF; }, U'\uFFFD');
    return utf8::utf32to8(characters);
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
