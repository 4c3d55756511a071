#include "model/import/shared/text/Numeral.h"

#include "model/import/shared/text/Spelling.h"

#include <charconv>
#include <cmath>

namespace rafter::text {
namespace {

/// A run of digits and the mark before it.
struct DigitGroup {
    char mark;
    std::size_t size;
};

constexpr bool canBeDecimal(char mark) {
    return mark == '.' || mark == ',';
}

/// Threes, or the Indian twos before a last three, after a first group of up to three.
bool groupsThousands(const std::vector<DigitGroup>& groups) {
    if (groups.size() == 1) {
        return true;
    }
    for (std::size_t index = 1; index < groups.size(); ++index) {
        const bool isLast = index + 1 == groups.size();
        const auto size = groups[index].size;
        if (groups[index].mark != groups[1].mark || (size != 3 && (isLast || size != 2))) {
            return false;
        }
    }
    return groups[0].size >= 1 && groups[0].size <= 3;
}

/// Moves the digits from `rest` to `digits`.
std::vector<DigitGroup> takeGroups(std::string_view& rest, std::string& digits) {
    std::vector<DigitGroup> groups{{0, 0}};
    for (; !rest.empty(); rest.remove_prefix(1)) {
        const char c = rest.front();
        if (isDigit(c)) {
            digits += c;
            ++groups.back().size;
        } else if ((canBeDecimal(c) || c == ' ' || c == '\'') && rest.size() > 1 &&
                   isDigit(rest[1])) {
            groups.push_back({c, 0});
        } else {
            break;
        }
    }
    return groups;
}

bool takeExponent(std::string_view& rest, int& exponent) {
    if (rest.size() < 2 || (rest[0] != 'e' && rest[0] != 'E')) {
        return false;
    }
    short value = 0;
    const auto* first = rest.data() + (rest[1] == '+' ? 2 : 1);
    const auto [end, error] = std::from_chars(first, rest.data() + rest.size(), value);
    if (error != std::errc{}) {
        return false;
    }
    exponent = value;
    rest.remove_prefix(end - rest.data());
    return true;
}

std::string_view withoutInstances(std::string_view text) {
    const auto open = text.find_first_of("{(");
    if (open != std::string_view::npos && (text.ends_with('}') || text.ends_with(')'))) {
        return trimmed(text.substr(0, open));
    }
    return text;
}

} // namespace

std::optional<double> Numeral::value(int scale) const {
    const auto text = digits + 'e' + std::to_string(exponent - decimals + scale);
    double result = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), result);
    return error == std::errc{} ? std::optional(result) : std::nullopt;
}

std::optional<Numeral> parseNumeral(std::string_view cell) {
    constexpr std::size_t longest = 400; // A double has at most 309 digits before its point.
    if (cell.empty() || isLetter(cell.front())) {
        return std::nullopt;
    }
    const auto ascii = plainAscii(withoutInstances(trimmed(cell)).substr(0, longest));
    auto rest = trimmed(ascii);
    Numeral numeral;
    if (rest.starts_with('-') || rest.starts_with('+')) {
        numeral.digits = rest.starts_with('-') ? "-" : "";
        rest.remove_prefix(1);
    }
    const bool leadingZero = rest.starts_with('0');
    auto groups = takeGroups(rest, numeral.digits);
    if (groups.back().size == 0 || ascii.size() >= longest) {
        return std::nullopt;
    }
    const bool hasExponent = takeExponent(rest, numeral.exponent);
    const auto last = groups.back();
    if (canBeDecimal(last.mark) && (groups.size() == 2 || groups[1].mark != last.mark)) {
        numeral.ambiguous =
            groups.size() == 2 && groupsThousands(groups) && !leadingZero && !hasExponent;
        numeral.decimalMark = last.mark;
        numeral.decimals = static_cast<int>(last.size);
        groups.pop_back();
    }
    if (!groupsThousands(groups)) {
        return std::nullopt;
    }
    numeral.groupMark = canBeDecimal(groups.back().mark) ? groups.back().mark : '\0';
    numeral.unit = trimmed(rest);
    return numeral;
}

bool isMissing(std::string_view cell) {
    cell = trimmed(cell);
    if (cell.starts_with('{') || (cell.starts_with('(') && holds(cell, ";"))) {
        return true;
    }
    if (cell.starts_with("(!)")) {
        cell = trimmed(cell.substr(3));
    }
    cell = withoutInstances(cell).empty() ? cell : withoutInstances(cell);
    return cell.size() <= 9 &&
           isOneOf(lowerCase(cell), {"", "-", "n/a", "na", "#n/a", "nan", "-nan", "no data", "none",
                                     "null", "inf", "-inf", "infinity", "\u2014", "\u2013"});
}

double roundestSize(double bytes, double step) {
    for (int power = 30; power >= 0; --power) {
        const double multiple = std::ldexp(std::round(std::ldexp(bytes, -power)), power);
        if (std::abs(multiple - bytes) <= step / 2) {
            return multiple;
        }
    }
    return bytes;
}

} // namespace rafter::text
