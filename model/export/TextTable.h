#pragma once

#include "model/base/Units.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rafter {

/// Cells of plain text. Each renderer escapes them for its own medium.
struct TextTable {
    enum class Tone { Plain, Muted, Good, Bad };

    struct Column {
        std::string title;
        bool numeric = false; ///< Aligned right.
        std::string help;     ///< The window's tooltip.
    };

    /// Text, and for the window the number behind it.
    struct Cell {
        Cell(std::string shown = {}) : text(std::move(shown)) {}
        Cell(const char* shown) : text(shown) {}
        /// A dash if `value` is missing.
        Cell(std::optional<double> value, Unit unit);

        static Cell time(std::optional<double> durationNs) {
            return {durationNs, Unit::Nanoseconds};
        }
        static Cell count(std::optional<std::uint64_t> value) {
            return {std::optional<double>(value), Unit::Count};
        }
        /// `part` as a percentage of `whole`, which the window shows over a bar.
        static Cell share(std::optional<double> part, std::optional<double> whole = 100);
        /// A change in time, so that less is good. Muted unless it is `significant`.
        static Cell timeChange(std::optional<double> changePct, bool significant);

        std::string text;
        std::optional<double> number; ///< In the base unit, for sorting and CSV.
        bool hasBar = false;
        Tone tone = Tone::Plain; ///< Only the window colours single cells.
    };

    struct Row {
        std::vector<Cell> cells;
        Tone tone = Tone::Plain;
    };

    std::vector<Column> columns;
    std::vector<Row> rows;
};

/// Aligned with spaces; with ANSI colours if `colour` is set.
std::string toTerminalTable(const TextTable& table, bool colour = false);
std::string toMarkdownTable(const TextTable& table);
std::string toHtmlTable(const TextTable& table);

/// For pasting into a spreadsheet.
std::string toTsv(const TextTable& table);

std::string escapeMarkdown(std::string_view text);
std::string escapeHtml(std::string_view text);

} // namespace rafter
