#include "model/import/shared/text/Encoding.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace rafter::text {
namespace {

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view noBreakSpace = "\xC2\xA0";
constexpr char escape = '\x1B';

enum class Utf16 { No, LittleEndian, BigEndian };

unsigned byteAt(std::string_view bytes, std::size_t at) {
    return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
}

/// By its byte-order mark, or else by the NULs in every other byte of ASCII text.
Utf16 utf16Order(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) {
        return Utf16::LittleEndian;
    }
    if (bytes.starts_with("\xFE\xFF")) {
        return Utf16::BigEndian;
    }
    const auto size = std::min<std::size_t>(bytes.size(), 512);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t at = 0; at < size; ++at) {
        zeros[at % 2] += bytes[at] == 0 ? 1 : 0;
    }
    if (std::max(zeros[0], zeros[1]) <= size / 3 || std::min(zeros[0], zeros[1]) > size / 16) {
        return Utf16::No;
    }
    return zeros[1] > zeros[0] ? Utf16::LittleEndian : Utf16::BigEndian;
}

std::string fromUtf16(std::string_view bytes, Utf16 order) {
    const std::size_t high = order == Utf16::LittleEndian ? 1 : 0;
    const auto unitAt = [&](std::size_t at) -> char32_t {
        return byteAt(bytes, at + high) << 8U | byteAt(bytes, at + 1 - high);
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        const auto pair = joinSurrogates(unitAt(at), unitAt(at + 2));
        appendUtf8(text, pair != 0 ? pair : unitAt(at));
        at += pair != 0 ? 2 : 0;
    }
    return text;
}

char32_t fromWindows1252(unsigned byte) {
    static constexpr std::u16string_view above7F = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD"
                                                   u"\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    return byte < 0xA0 ? above7F[byte - 0x80] : byte;
}

/// The length of the UTF-8 sequence of two or more bytes at `at`; 0 if there is none.
std::size_t sequenceLength(std::string_view bytes, std::size_t at) {
    const auto lead = byteAt(bytes, at);
    if (lead < 0xC2 || lead > 0xF4) {
        return 0;
    }
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (std::size_t next = 1; next < length; ++next) {
        if ((byteAt(bytes, at + next) & 0xC0U) != 0x80) {
            return 0;
        }
    }
    return length;
}

/// Of ESC [ parameters letter.
std::size_t colourCodeLength(std::string_view bytes, std::size_t at) {
    auto end = at + 1;
    if (byteAt(bytes, end) == '[') {
        do {
            ++end;
        } while (byteAt(bytes, end) >= '0' && byteAt(bytes, end) <= '?');
        end += byteAt(bytes, end) >= '@' ? 1 : 0;
    }
    return end - at;
}

/// Past the bytes from `at` on that stay as they are, or a little past `stop` if that comes first.
/// Goes by blocks that compilers vectorise.
std::size_t skipOrdinary(std::string_view bytes, std::size_t at, std::size_t stop) {
    constexpr std::size_t block = 64;
    while (at < stop) {
        if (bytes.size() - at >= block) {
            std::uint8_t unusual = 0;
            for (std::size_t index = 0; index < block; ++index) {
                const auto byte = static_cast<std::int8_t>(bytes[at + index]);
                unusual |= (byte < ' ' ? 1 : 0) & (byte != '\n' ? 1 : 0);
            }
            if (unusual == 0) {
                at += block;
                continue;
            }
        }
        for (const auto end = std::min(at + block, bytes.size()); at < end;) {
            const auto byte = byteAt(bytes, at);
            const auto length = byte < 0x80 ? 1 : sequenceLength(bytes, at);
            if (length == 0 || byte == 0 || byte == escape ||
                (byte == '\r' && byteAt(bytes, at + 1) != '\n') ||
                (length == 2 && bytes.substr(at).starts_with(noBreakSpace)) ||
                (length == 3 && bytes.substr(at).starts_with(utf8Mark))) {
                return at;
            }
            at += length;
        }
    }
    return at;
}

bool isOrdinary(std::string_view bytes, const std::function<void(std::size_t)>& checked) {
    constexpr std::size_t stepBytes = 4 << 20;
    for (std::size_t at = 0; at < bytes.size();) {
        const auto stop = std::min(at + stepBytes, bytes.size());
        if (at = skipOrdinary(bytes, at, stop); at < stop) {
            return false;
        }
        if (checked) {
            checked(at);
        }
    }
    return true;
}

/// Each byte is judged alone, because a log may mix the encodings of several programs.
std::string cleaned(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    for (std::size_t at = 0; at < bytes.size();) {
        const auto end = skipOrdinary(bytes, at, bytes.size());
        text += bytes.substr(at, end - at);
        const auto byte = byteAt(bytes, end);
        at = end + 1;
        if (byte == escape) {
            at = end + colourCodeLength(bytes, end);
        } else if (byte == '\r') {
            text += '\n';
        } else if (bytes.substr(end).starts_with(utf8Mark)) {
            at = end + utf8Mark.size();
        } else if (byte == 0xA0 || bytes.substr(end).starts_with(noBreakSpace)) {
            text += ' ';
            at += byte == 0xA0 ? 0 : 1;
        } else if (byte != 0) {
            appendUtf8(text, fromWindows1252(byte));
        }
    }
    return text;
}

} // namespace

std::string_view withoutZeroFill(std::string_view bytes) {
    constexpr std::size_t shortestFill = 4;
    const auto end = bytes.find_last_not_of('\0') + 1;
    if (bytes.size() - end < shortestFill) {
        return bytes;
    }
    // The last character of UTF-16 may end in a zero of its own.
    return bytes.substr(0, end + end % 2);
}

bool looksLikeText(std::string_view head) {
    head = withoutZeroFill(head);
    const auto order = utf16Order(head);
    const auto wide = order == Utf16::No ? std::string() : fromUtf16(head, order);
    const std::string_view text = order == Utf16::No ? head : wide;
    const auto controls = std::ranges::count_if(
        text, [](unsigned char c) { return c < '\b' || (c > '\r' && c < ' ' && c != escape); });
    return !text.empty() && static_cast<std::size_t>(controls) <= text.size() / 32;
}

std::string_view decode(std::string_view bytes, std::string& storage,
                        const std::function<void(std::size_t)>& checked) {
    if (const auto order = utf16Order(bytes); order != Utf16::No) {
        storage = fromUtf16(bytes, order);
        bytes = storage;
    }
    if (bytes.starts_with(utf8Mark)) {
        bytes.remove_prefix(utf8Mark.size());
    }
    if (isOrdinary(bytes, checked)) {
        return bytes;
    }
    storage = cleaned(bytes);
    return storage;
}

void appendUtf8(std::string& text, char32_t codePoint) {
    if (codePoint >= 0xD800 && codePoint < 0xE000) {
        codePoint = 0xFFFD;
    }
    static constexpr std::array<unsigned, 4> leads{0, 0xC0, 0xE0, 0xF0};
    unsigned rest = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    text += static_cast<char>(leads[rest] | codePoint >> (6 * rest));
    while (rest-- > 0) {
        text += static_cast<char>(0x80U | (codePoint >> (6 * rest) & 0x3FU));
    }
}

char32_t joinSurrogates(char32_t high, char32_t low) {
    if (high >> 10U != 0x36 || low >> 10U != 0x37) {
        return 0;
    }
    return 0x10000 + ((high & 0x3FFU) << 10U | (low & 0x3FFU));
}

} // namespace rafter::text
