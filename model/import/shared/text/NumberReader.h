#pragma once

#include "model/import/shared/LoadOptions.h"
#include "model/import/shared/text/Numeral.h"
#include "model/import/shared/text/PrintedUnit.h"

#include <array>
#include <charconv>

namespace rafter::text {

/// What a column is known to hold.
enum class Expect { Any, Whole };

/// The habits of the tool that wrote the file.
struct NumberHabits {
    BytePrefixes bytePrefixes = BytePrefixes::Decimal;
    /// ncu prints two or six decimals, so "1.600" is 1600 unless a spreadsheet dropped zeros.
    bool neverThreeDecimals = false;
    /// JSON and nvprof know no locale.
    bool alwaysPoint = false;
};

struct Measure {
    double value = 0; ///< In base units.
    double step = 0;  ///< What one in its last printed digit is worth.
    PrintedUnit unit; ///< The cell's own, if it has one.
};

/// Reads the numbers of one file, and gathers from them what "." and "," mean there.
///
/// Only a number like "1.600" depends on that. A file is read once on an assumption, and again if
/// settle() then finds the assumption wrong.
class NumberReader {
public:
    explicit NumberReader(DecimalMark mark);

    NumberHabits habits;

    /// Empty if the cell is no number. `line` is for the message about an ambiguous one.
    std::optional<Measure> read(std::string_view cell, const PrintedUnit& unit, Expect expect,
                                std::size_t line);

    /// The same for the commonest spellings only, many times faster: the cell x 10^exponent.
    /// False for any other cell.
    bool readPlain(std::string_view cell, int exponent, double& value);

    /// Adds what another reader has seen in its readPlain().
    void takePlainEvidence(const NumberReader& other);

    /// Weighs the evidence. True if numbers were misread, and the file must be read again.
    bool settle();

    /// After settle(): the message about a number that the evidence left open, if there is one.
    const std::string& doubt() const { return m_doubt; }

private:
    struct Mark {
        bool groups = false;       ///< How ambiguous numbers are being read.
        std::size_t asDecimal = 0; ///< Numbers in which it can only be the decimal mark.
        std::size_t asGroup = 0;
        std::size_t inWhole = 0; ///< Ambiguous numbers in columns of whole numbers.
        /// Ambiguous times with a unit of their own, whose writer would take a larger unit rather
        /// than group thousands.
        std::size_t inScaledTime = 0;
        std::string firstAmbiguous;
        std::size_t firstAmbiguousLine = 0;
    };

    Mark& mark(char c) { return m_marks[c == '.' ? 0 : 1]; }
    void gather(Numeral& numeral, std::string_view cell, Expect expect, std::size_t line);
    std::optional<bool> provenToGroup(char c);

    std::array<Mark, 2> m_marks;
    bool m_keepsTrailingZeros = false;
    bool m_settled = false;
    std::string m_doubt;
};

// Inline because a raw page has tens of millions of cells.
[[gnu::always_inline]] inline bool NumberReader::readPlain(std::string_view cell, int exponent,
                                                           double& value) {
    static constexpr std::array<double, 23> powers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    constexpr std::size_t longest = 19;
    constexpr std::uint64_t largestExact = 1ULL << 53U;
    if (cell == "0") {
        value = 0;
        return true;
    }
    if (cell.empty() || cell.size() > longest) {
        return false;
    }
    std::uint64_t digits = 0;
    const auto takeDigits = [&digits, end = cell.end()](std::string_view::iterator at) {
        for (; at != end && *at >= '0' && *at <= '9'; ++at) {
            digits = digits * 10 + static_cast<unsigned>(*at - '0');
        }
        return at;
    };
    const auto* point = takeDigits(cell.begin());
    int decimals = 0;
    if (point != cell.end()) {
        decimals = static_cast<int>(cell.end() - point - 1);
        if (*point != '.' || decimals == 0 || decimals == 3 ||
            takeDigits(point + 1) != cell.end()) {
            return false;
        }
        ++m_marks[0].asDecimal;
        m_keepsTrailingZeros = m_keepsTrailingZeros || (decimals == 6 && cell.back() == '0');
    }
    const auto power = static_cast<std::size_t>(std::abs(exponent - decimals));
    if (power >= powers.size() || digits > largestExact) {
        return exponent == 0 && std::from_chars(cell.begin(), cell.end(), value).ec == std::errc{};
    }
    const auto whole = static_cast<double>(static_cast<std::int64_t>(digits));
    value = exponent < decimals ? whole / powers[power] : whole * powers[power];
    return true;
}

} // namespace rafter::text
