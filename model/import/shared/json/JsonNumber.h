#pragma once

#include "model/base/Ascii.h"
#include "model/base/Interval.h"
#include "model/profile/Launch.h"

#include <bit>
#include <cstring>

// The numbers in the texts that JsonCursor gives. Each is empty where the text is something else.
// Inline, because returning a small optional costs GCC more than reading the digits.
namespace rafter::json {
namespace detail {

inline constexpr std::size_t wordBytes = sizeof(std::uint64_t);

/// Works on the first eight characters at once, joining neighbours into pairs, fours and then the
/// whole. False if they are not all digits.
inline bool appendEightDigits(std::string_view text, std::uint64_t& value) {
    constexpr std::uint64_t eachByte = 0x0101'0101'0101'0101;
    std::uint64_t word = 0;
    std::memcpy(&word, text.data(), wordBytes);
    word ^= '0' * eachByte;
    if (std::endian::native != std::endian::little ||
        ((word | (word + 6 * eachByte)) & 0xF0 * eachByte) != 0) {
        return false;
    }
    word = (word * 10 + (word >> 8U)) & 0x00FF'00FF'00FF'00FF;
    word = (word * 100 + (word >> 16U)) & 0x0000'FFFF'0000'FFFF;
    value = value * 100'000'000 + ((word * 10'000 + (word >> 32U)) & 0xFFFF'FFFF);
    return true;
}

/// Takes up to `most` digits off the front of `text`, appending them to `value`.
[[gnu::always_inline]] inline std::size_t takeDigits(std::string_view& text, std::size_t most,
                                                     std::uint64_t& value) {
    most = std::min(most, text.size());
    std::size_t count = 0;
    if (most >= wordBytes && appendEightDigits(text, value)) {
        count = wordBytes;
    }
    for (; count < most && text::isDigit(text[count]); ++count) {
        value = value * 10 + static_cast<std::uint64_t>(text[count] - '0');
    }
    text.remove_prefix(count);
    return count;
}

/// For the rare forms: a sign, an exponent, many decimals, or white space after the number.
/// `noTime` if it is no number.
std::int64_t scaledNumber(std::string_view text, double scale);

} // namespace detail

/// A whole number that is not negative. "7.0" is one, as a script may have rewritten the trace.
[[gnu::always_inline]] inline std::optional<std::uint64_t> toInteger(std::string_view text) {
    constexpr std::size_t safeDigits = 19;
    std::uint64_t value = 0;
    if (auto rest = text; detail::takeDigits(rest, safeDigits, value) > 0 && rest.empty()) {
        return value;
    }
    const auto number = text.empty() ? noTime : detail::scaledNumber(text, 1);
    return number >= 0 ? std::optional<std::uint64_t>(number) : std::nullopt;
}

[[gnu::always_inline]] inline std::optional<std::uint32_t> toInteger32(std::string_view text) {
    const auto value = toInteger(text);
    return value && *value < none ? std::optional<std::uint32_t>(*value) : std::nullopt;
}

/// Microseconds as nanoseconds, exactly: a timestamp has more digits than a double holds. Gives
/// `noTime` for anything but a number.
[[gnu::always_inline]] inline std::int64_t toNanoseconds(std::string_view microseconds) {
    constexpr std::size_t safeDigits = 16;
    constexpr std::array<std::uint64_t, 4> scaleByDecimals{1000, 100, 10, 1};
    auto rest = microseconds;
    std::uint64_t value = 0;
    const auto digits = detail::takeDigits(rest, safeDigits, value);
    std::size_t decimals = 0;
    if (rest.starts_with('.')) {
        rest.remove_prefix(1);
        decimals = detail::takeDigits(rest, 3, value);
    }
    value *= scaleByDecimals[decimals];
    if (digits > 0 && (rest.empty() || rest[0] <= ' ') && value <= Interval::furthestNs) {
        return static_cast<std::int64_t>(value);
    }
    return detail::scaledNumber(microseconds, 1000);
}

/// An array of one to three sizes, which may be in quotes.
std::optional<Dim3> toDimensions(std::string_view array);

} // namespace rafter::json
