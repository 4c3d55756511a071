#include "model/base/Units.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

namespace rafter {
namespace {

constexpr std::array<std::string_view, 7> prefixes{"", "k", "M", "G", "T", "P", "E"};
constexpr std::array<std::string_view, 4> timeUnits{"ns", "µs", "ms", "s"};

std::string print(double value, std::chars_format format, int precision) {
    std::array<char, 400> buffer{};
    auto* end = std::to_chars(buffer.begin(), buffer.end(), value, format, precision).ptr;
    return {buffer.data(), end};
}

std::string fixed(double value, int decimals) {
    return print(value, std::chars_format::fixed, decimals);
}

std::string withThousands(double value) {
    auto text = fixed(value, 0);
    for (auto at = std::ssize(text) - 3; at > (value < 0 ? 1 : 0); at -= 3) {
        text.insert(static_cast<std::size_t>(at), 1, ',');
    }
    return text;
}

std::string threeDigits(double value) {
    const double size = std::abs(value);
    if (size == 0) {
        return "0";
    }
    if (size < 0.001 || size >= 1e15) {
        return print(value, std::chars_format::scientific, 1);
    }
    if (size >= 99.95) {
        return withThousands(value);
    }
    return fixed(value, size >= 9.995 ? 1 : size >= 0.1 ? 2 : size >= 0.01 ? 3 : 4);
}

std::string scaled(double value, std::span<const std::string_view> steps, std::string_view symbol) {
    std::size_t step = 0;
    for (; std::abs(value) >= 999.5 && step + 1 < steps.size(); ++step) {
        value /= 1000;
    }
    const auto suffix = std::string(steps[step]) + std::string(symbol);
    const bool whole = step == 0 && value == std::round(value);
    return (whole ? fixed(value, 0) : threeDigits(value)) + (suffix.empty() ? "" : ' ' + suffix);
}

std::string count(double value) {
    if (std::abs(value) >= 1e7) {
        return scaled(value, prefixes, "");
    }
    return value == std::round(value) ? withThousands(value) : threeDigits(value);
}

std::optional<double> prefixFactor(std::string_view prefix) {
    const auto* found = std::ranges::find(prefixes, prefix == "K" ? "k" : prefix);
    if (found == prefixes.end()) {
        return std::nullopt;
    }
    return std::pow(1000.0, static_cast<double>(found - prefixes.begin()));
}

} // namespace

std::string_view unitSymbol(Unit unit) {
    constexpr std::array<std::string_view, 10> symbols{"",    "",   "%",    "ns",     "B",
                                                       "B/s", "Hz", "FLOP", "FLOP/s", "FLOP/B"};
    return symbols[static_cast<std::size_t>(unit)];
}

std::string formatQuantity(std::optional<double> value, Unit unit) {
    if (!value || !std::isfinite(*value)) {
        return std::string(missingText);
    }
    switch (unit) {
    case Unit::Count:
        return count(*value);
    case Unit::Ratio:
        return threeDigits(*value);
    case Unit::Percent:
        return fixed(*value, 1) + " %";
    case Unit::Nanoseconds:
        return scaled(*value, timeUnits, "");
    case Unit::FlopPerByte:
        return threeDigits(*value) + " FLOP/B";
    default:
        return scaled(*value, prefixes, unitSymbol(unit));
    }
}

std::string formatCounter(std::optional<double> value, std::string_view unit) {
    constexpr std::array<std::pair<std::string_view, Unit>, 5> scalable{{
        {"%", Unit::Percent},
        {"ns", Unit::Nanoseconds},
        {"byte", Unit::Bytes},
        {"byte/s", Unit::BytesPerSecond},
        {"hz", Unit::Hertz},
    }};
    for (const auto& [spelling, meaning] : scalable) {
        if (spelling == unit) {
            return formatQuantity(value, meaning);
        }
    }
    const auto number = formatQuantity(value, Unit::Count);
    return unit.empty() || !value ? number : number + ' ' + std::string(unit);
}

std::string formatChangePct(std::optional<double> changePct) {
    if (!changePct || !std::isfinite(*changePct)) {
        return std::string(missingText);
    }
    const double size = std::abs(*changePct);
    const std::string sign = size < 0.05 ? "" : *changePct < 0 ? "−" : "+";
    return sign + (size < 999.95 ? fixed(size, 1) : count(std::round(size))) + " %";
}

std::string formatExact(double value) {
    if (value == std::round(value) && std::abs(value) < 1e18) {
        return fixed(value, 0);
    }
    std::array<char, 32> buffer{};
    return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value).ptr};
}

std::optional<double> parseQuantity(std::string_view text, Unit unit) {
    std::string compact(text);
    std::erase(compact, ' ');
    double number = 0;
    const auto [end, error] =
        std::from_chars(compact.data(), compact.data() + compact.size(), number);
    if (error != std::errc() || !std::isfinite(number)) {
        return std::nullopt;
    }
    std::string_view suffix(end);
    if (unit == Unit::Nanoseconds && !suffix.empty()) {
        const auto* found = std::ranges::find(timeUnits, suffix == "us" ? "µs" : suffix);
        if (found == timeUnits.end()) {
            return std::nullopt;
        }
        return number * std::pow(1000.0, static_cast<double>(found - timeUnits.begin()));
    }
    if (suffix.ends_with(unitSymbol(unit))) {
        suffix.remove_suffix(unitSymbol(unit).size());
    }
    const auto factor = prefixFactor(suffix);
    return factor ? std::optional(number * *factor) : std::nullopt;
}

} // namespace rafter
