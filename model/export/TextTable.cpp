#include "model/export/TextTable.h"

#include "model/base/Missing.h"
#include "model/base/Utf8.h"
#include "model/export/Csv.h"
#include "model/import/formats/summary_csv/FormulaGuard.h"

#include <algorithm>
#include <cctype>

namespace rafter {
namespace {

using Cells = std::vector<TextTable::Cell>;

Cells titles(const TextTable& table) {
    Cells cells;
    for (const auto& column : table.columns) {
        cells.emplace_back(column.title);
    }
    return cells;
}

bool isWordCharacter(std::string_view text, std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
}

std::string coloured(const std::string& line, TextTable::Tone tone) {
    if (tone != TextTable::Tone::Good && tone != TextTable::Tone::Bad) {
        return line;
    }
    return (tone == TextTable::Tone::Good ? "\033[32m" : "\033[31m") + line + "\033[0m";
}

} // namespace

TextTable::Cell::Cell(std::optional<double> value, Unit unit)
    : text(formatQuantity(value, unit)), number(value), tone(value ? Tone::Plain : Tone::Muted) {}

TextTable::Cell TextTable::Cell::share(std::optional<double> part, std::optional<double> whole) {
    Cell cell(known(100 * part.value_or(missing) / whole.value_or(missing)), Unit::Percent);
    cell.hasBar = true;
    return cell;
}

TextTable::Cell TextTable::Cell::timeChange(std::optional<double> changePct, bool significant) {
    Cell cell(formatChangePct(changePct));
    cell.number = changePct;
    cell.tone = !changePct || !significant ? Tone::Muted : *changePct < 0 ? Tone::Good : Tone::Bad;
    return cell;
}

std::string escapeMarkdown(std::string_view text) {
    const auto clean = printableUtf8(text);
    std::string escaped;
    for (std::size_t at = 0; at < clean.size(); ++at) {
        const char character = clean[at];
        // An underscore inside a word is no emphasis, and names read better without backslashes.
        const bool inWord =
            at > 0 && isWordCharacter(clean, at - 1) && isWordCharacter(clean, at + 1);
        const bool startsBlock =
            at == 0 && std::string_view("#-+=").find(character) != std::string_view::npos &&
            !(clean.size() > 1 && std::isdigit(static_cast<unsigned char>(clean[1])) != 0);
        if (character == '<' || character == '>' || character == '&') {
            escaped += escapeHtml({&character, 1});
            continue;
        }
        if (std::string_view("\\`*[]|~$").find(character) != std::string_view::npos ||
            (character == '_' && !inWord) || startsBlock) {
            escaped += '\\';
        }
        escaped += character;
    }
    return escaped;
}

std::string escapeHtml(std::string_view text) {
    std::string escaped;
    for (const char character : text) {
        switch (character) {
        case '<':
            escaped += "&lt;";
            break;
        case '>':
            escaped += "&gt;";
            break;
        case '&':
            escaped += "&amp;";
            break;
        case '"':
            escaped += "&quot;";
            break;
        default:
            escaped += character;
        }
    }
    return escaped;
}

std::string toTerminalTable(const TextTable& table, bool colour) {
    std::vector<std::size_t> widths(table.columns.size());
    const auto widen = [&widths](const Cells& cells) {
        for (std::size_t column = 0; column < cells.size(); ++column) {
            widths[column] =
                std::max(widths[column], characterCount(printableUtf8(cells[column].text)));
        }
    };
    const auto line = [&](const Cells& cells) {
        std::string text;
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const auto cell = printableUtf8(cells[column].text);
            const std::string padding(widths[column] - characterCount(cell), ' ');
            text += (table.columns[column].numeric ? padding + cell : cell + padding) + "  ";
        }
        text.erase(text.find_last_not_of(' ') + 1);
        return text;
    };
    widen(titles(table));
    for (const auto& row : table.rows) {
        widen(row.cells);
    }
    auto text = colour ? "\033[1m" + line(titles(table)) + "\033[0m\n" : line(titles(table)) + '\n';
    for (const auto& row : table.rows) {
        text += coloured(line(row.cells), colour ? row.tone : TextTable::Tone::Plain) + '\n';
    }
    return text;
}

std::string toMarkdownTable(const TextTable& table) {
    const auto line = [](const Cells& cells) {
        std::string text = "|";
        for (const auto& cell : cells) {
            text += ' ' + escapeMarkdown(cell.text) + " |";
        }
        return text + '\n';
    };
    auto text = line(titles(table)) + '|';
    for (const auto& column : table.columns) {
        text += column.numeric ? "--:|" : "---|";
    }
    text += '\n';
    for (const auto& row : table.rows) {
        text += line(row.cells);
    }
    return text;
}

std::string toHtmlTable(const TextTable& table) {
    const auto line = [&table](const Cells& cells, const std::string& tag) {
        std::string text;
        for (std::size_t column = 0; column < cells.size(); ++column) {
            text += '<' + tag + (table.columns[column].numeric ? " class=\"n\">" : ">");
            text += escapeHtml(cells[column].text) + "</" + tag + '>';
        }
        return text + "</tr>\n";
    };
    auto text = "<table>\n<tr>" + line(titles(table), "th");
    for (const auto& row : table.rows) {
        text += row.tone == TextTable::Tone::Good  ? "<tr class=\"good\">"
                : row.tone == TextTable::Tone::Bad ? "<tr class=\"bad\">"
                                                   : "<tr>";
        text += line(row.cells, "td");
    }
    return text + "</table>\n";
}

std::string toTsv(const TextTable& table) {
    const auto line = [&table](const Cells& cells) {
        std::string text;
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const auto cell = printableUtf8(cells[column].text);
            const bool isNumber = table.columns[column].numeric && cell.size() > 1 &&
                                  std::isdigit(static_cast<unsigned char>(cell[1])) != 0 &&
                                  cell.find_first_of("(|!") == std::string::npos;
            text += column == 0 ? "" : "\t";
            text += isNumber ? cell : cell.starts_with('"') ? csvText(cell) : guardFormula(cell);
        }
        return text + '\n';
    };
    auto text = line(titles(table));
    for (const auto& row : table.rows) {
        text += line(row.cells);
    }
    return text;
}

} // namespace rafter
