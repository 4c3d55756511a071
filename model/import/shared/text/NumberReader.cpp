#include "model/import/shared/text/NumberReader.h"

#include "model/import/shared/text/Spelling.h"

#include <fmt/core.h>

namespace rafter::text {

NumberReader::NumberReader(DecimalMark decimalMark)
    : m_settled(decimalMark != DecimalMark::Detect) {
    mark(decimalMark == DecimalMark::Comma ? '.' : ',').groups = true;
}

std::optional<Measure> NumberReader::read(std::string_view cell, const PrintedUnit& unit,
                                          Expect expect, std::size_t line) {
    auto numeral = parseNumeral(cell);
    if (!numeral) {
        return std::nullopt;
    }
    Measure quantity{.unit = unit};
    if (!numeral->unit.empty()) {
        quantity.unit = parseUnit(numeral->unit, habits.bytePrefixes);
        if (!quantity.unit.known) {
            return std::nullopt;
        }
    }
    if (numeral->ambiguous && !numeral->unit.empty() && quantity.unit.isTime() &&
        quantity.unit.isScaled()) {
        ++mark(numeral->decimalMark).inScaledTime;
    }
    gather(*numeral, cell, quantity.unit.isScaled() ? Expect::Any : expect, line);
    const auto value = numeral->value(quantity.unit.exponent);
    if (!value || !known(*value * quantity.unit.factor)) {
        return std::nullopt;
    }
    quantity.value = *value * quantity.unit.factor;
    numeral->digits = "1";
    quantity.step = numeral->value(quantity.unit.exponent).value_or(0) * quantity.unit.factor;
    return quantity;
}

void NumberReader::takePlainEvidence(const NumberReader& other) {
    m_marks[0].asDecimal += other.m_marks[0].asDecimal;
    m_keepsTrailingZeros = m_keepsTrailingZeros || other.m_keepsTrailingZeros;
}

void NumberReader::gather(Numeral& numeral, std::string_view cell, Expect expect,
                          std::size_t line) {
    if (numeral.groupMark != 0) {
        ++mark(numeral.groupMark).asGroup;
    }
    if (numeral.decimalMark == 0) {
        return;
    }
    auto& used = mark(numeral.decimalMark);
    if (!numeral.ambiguous) {
        ++used.asDecimal;
        m_keepsTrailingZeros |= numeral.decimals == 6 && numeral.digits.ends_with('0');
        return;
    }
    if (used.firstAmbiguous.empty()) {
        used.firstAmbiguous = cell;
        used.firstAmbiguousLine = line;
    }
    used.inWhole += expect == Expect::Whole ? 1 : 0;
    if (used.groups) {
        numeral.decimals = 0;
    }
}

std::optional<bool> NumberReader::provenToGroup(char c) {
    const auto& own = mark(c);
    const auto& other = mark(c == '.' ? ',' : '.');
    if (habits.alwaysPoint && c == '.' && other.asDecimal + own.asGroup == 0) {
        return false;
    }
    // ncu's German raw page has floats like 1.600000 beside integers like 8.578.
    if (habits.neverThreeDecimals && m_keepsTrailingZeros) {
        return true;
    }
    const auto forGroup = own.asGroup + other.asDecimal;
    const auto forDecimal = own.asDecimal + other.asGroup;
    // A few strays, such as the list "0,1", do not outweigh a whole file.
    constexpr std::size_t majority = 20;
    if (forGroup > majority * forDecimal) {
        // Nsight Systems' window prints shares with a point, whatever mark its times have.
        return own.inScaledTime > 0 && own.asGroup == 0 ? std::nullopt : std::optional(true);
    }
    if (forDecimal > majority * forGroup && own.asGroup == 0) {
        return false;
    }
    return forDecimal == 0 && own.inWhole > 0 ? std::optional(true) : std::nullopt;
}

bool NumberReader::settle() {
    if (std::exchange(m_settled, true)) {
        return false;
    }
    bool misread = false;
    for (const char c : {'.', ','}) {
        auto& used = mark(c);
        if (used.firstAmbiguous.empty()) {
            continue;
        }
        const auto proven = provenToGroup(c);
        const bool likely =
            used.asGroup > 0 || (c == ',' && used.asDecimal + used.inScaledTime == 0);
        const bool groups = proven.value_or(likely);
        misread |= std::exchange(used.groups, groups) != groups;
        if (!proven && m_doubt.empty()) {
            m_doubt = fmt::format(
                "The number {} on line {} can be read in two ways, and the file does not settle "
                "which. Its \"{}\" was taken as {}. Choose with --decimal point or --decimal "
                "comma.",
                cited(used.firstAmbiguous), used.firstAmbiguousLine, c,
                groups ? "grouping thousands" : "the decimal mark");
        }
    }
    return misread;
}

} // namespace rafter::text
