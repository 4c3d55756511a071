#include "model/import/shared/text/Row.h"

#include "model/import/shared/text/Spelling.h"

#include <algorithm>
#include <charconv>

namespace rafter::text {
namespace {

std::optional<std::uint32_t> parseDigits(std::string_view text) {
    std::uint32_t value = 0;
    const auto* end = text.end();
    const auto result = std::from_chars(text.begin(), end, value);
    return result.ec == std::errc{} && result.ptr == end ? std::optional(value) : std::nullopt;
}

} // namespace

std::string_view Row::text(Column column) const {
    return column < m_cells.size() ? trimmed(m_cells[column]) : std::string_view();
}

std::string_view Row::name(Column column) const {
    const auto cell = text(column);
    return m_source->within(limits::nameLength, cell.size()) ? cell : std::string_view();
}

bool Row::isNumber(Column column) const {
    const auto cell = text(column);
    if (std::ranges::all_of(cell, isDigit)) {
        return !cell.empty();
    }
    const auto numeral = parseNumeral(cell);
    return numeral && (numeral->unit.empty() || parseUnit(numeral->unit).known);
}

std::nullopt_t Row::unreadable(Column column) const {
    m_source->warnUnreadable(m_line, text(column), columns()[column].label);
    return std::nullopt;
}

std::optional<Measure> Row::quantity(Column column, Expect expect) const {
    const auto cell = text(column);
    if (cell.empty()) {
        return std::nullopt;
    }
    const auto& unit = columns()[column].unit;
    if (double value = 0;
        !unit.isScaled() && !holds(cell, ".") && m_source->numbers().readPlain(cell, 0, value)) {
        return Measure{value, 1, unit};
    }
    auto quantity = m_source->numbers().read(cell, unit, expect, m_line.number);
    return quantity || isMissing(cell) ? quantity : unreadable(column);
}

std::optional<double> Row::number(Column column) const {
    const auto read = quantity(column);
    return read ? std::optional(read->value) : std::nullopt;
}

std::optional<std::uint64_t> Row::count(Column column) const {
    constexpr double largest = 1e15;
    const auto read = quantity(column, Expect::Whole);
    if (!read) {
        return std::nullopt;
    }
    if (read->value < 0 || read->value > largest || read->value != std::floor(read->value)) {
        return unreadable(column);
    }
    return static_cast<std::uint64_t>(read->value);
}

std::optional<std::uint32_t> Row::smallCount(Column column) const {
    const auto value = count(column);
    if (value >= none) {
        return unreadable(column);
    }
    return value;
}

std::optional<double> Row::timeNs(Column column) const {
    constexpr double longestNs = 1e18;
    const auto read = quantity(column);
    if (!read) {
        return std::nullopt;
    }
    if (read->unit.base.empty()) {
        m_source->warn("assumed_units", "The file gives no unit for " +
                                            cited(columns()[column].label) +
                                            ". It was taken as nanoseconds.");
    } else if (!read->unit.isTime()) {
        return unreadable(column);
    }
    return read->value < 0 || read->value > longestNs ? unreadable(column)
                                                      : std::optional(read->value);
}

std::optional<Dim3> Row::dimensions(Column column) const {
    if (const auto three = parseDimensions(text(column))) {
        return three;
    }
    const auto total = smallCount(column);
    return total ? std::optional(Dim3{*total, 1, 1}) : std::nullopt;
}

std::optional<Dim3> parseDimensions(std::string_view text) {
    constexpr std::size_t longest = 64;
    std::string spaced(text.substr(0, longest));
    std::ranges::replace_if(spaced, [](char c) { return c == '(' || c == ')'; }, ' ');
    auto parts = words(spaced);
    if (std::ranges::count(spaced, ',') == 2 && holds(spaced, " ")) {
        std::ranges::replace(spaced, ',', ' ');
        parts = words(spaced);
    }
    Dim3 dimensions{};
    if (parts.size() != dimensions.size()) {
        return std::nullopt;
    }
    for (std::size_t axis = 0; axis < dimensions.size(); ++axis) {
        const auto size = parseId(parts[axis].substr(0, parts[axis].find_last_not_of(",;") + 1));
        if (!size) {
            return std::nullopt;
        }
        dimensions[axis] = *size;
    }
    return dimensions;
}

std::optional<ComputeCapability> parseComputeCapability(std::string_view text) {
    constexpr std::uint32_t highest = 99;
    const auto numeral = parseNumeral(text);
    const auto tenths = numeral && numeral->unit.empty() ? numeral->value(1) : std::nullopt;
    if (!tenths || *tenths < 10 || *tenths > highest * 10) {
        return std::nullopt;
    }
    return ComputeCapability{static_cast<int>(*tenths) / 10, static_cast<int>(*tenths) % 10};
}

std::optional<std::uint32_t> parseId(std::string_view text) {
    if (const auto plain = parseDigits(text); plain || text.empty()) {
        return plain;
    }
    auto numeral = parseNumeral(text);
    if (!numeral || !numeral->unit.empty()) {
        return std::nullopt;
    }
    numeral->decimals = numeral->ambiguous ? 0 : numeral->decimals;
    const auto value = numeral->value(0).value_or(-1);
    if (value < 0 || value >= none || value != std::floor(value)) {
        return std::nullopt;
    }
    return static_cast<std::uint32_t>(value);
}

bool isTotalLabel(std::string_view name) {
    // Spreadsheets write it with a capital, which tells it from a kernel named "sum".
    name.remove_suffix(name.ends_with(':') ? 1 : 0);
    return isOneOf(
        name, {"Total",         "TOTAL",  "Totals",         "Grand Total", "Sum",           "SUM",
               "Summe",         "Gesamt", "Gesamtergebnis", "Somme",       "Total général", "Suma",
               "Total general", "Totale", "Somma",          "Soma",        "Totaal",        "Summa",
               "Razem",         "Celkem", "Toplam",         "Итого",       "Всего",         "合计",
               "总计",          "總計",   "合計",           "総計",        "합계"});
}

} // namespace rafter::text
