#include "model/base/Utf8.h"
#include "model/export/document/Document.h"

#include <algorithm>

namespace rafter {
namespace {

constexpr std::size_t proseColumns = 100;
constexpr std::size_t unwrapped = std::size_t{1} << 30;

class TerminalRenderer {
public:
    TerminalRenderer(std::optional<std::size_t> columns, bool colour)
        : m_columns(columns), m_colour(colour) {}

    std::string operator()(const Document::Heading& heading) const {
        return bold(printableUtf8(heading.text)) + '\n';
    }

    std::string operator()(const Document::Paragraph& paragraph) const {
        return wrap(paragraph, "");
    }

    std::string operator()(const Document::List& list) const {
        std::string text;
        for (std::size_t index = 0; index < list.items.size(); ++index) {
            text +=
                wrap(list.items[index], list.numbered ? std::to_string(index + 1) + ". " : "- ");
        }
        return text;
    }

    std::string operator()(const Document::Code& code) const {
        return "    " + printableUtf8(code.text) + '\n';
    }

    std::string operator()(const Document::Image& /*image*/) const { return {}; }

    std::string operator()(TextTable table) const {
        if (m_columns) {
            fit(table, *m_columns);
        }
        return toTerminalTable(table, m_colour);
    }

private:
    std::string bold(const std::string& text) const {
        return m_colour ? "\033[1m" + text + "\033[0m" : text;
    }

    /// The lead of a list's item gets a line of its own.
    std::string wrap(const Document::Paragraph& paragraph, const std::string& bullet) const {
        const auto width = m_columns ? std::min(*m_columns, proseColumns) : unwrapped;
        const auto lead = printableUtf8(paragraph.lead);
        const auto words = printableUtf8(paragraph.text);
        auto text = bullet + (lead.empty() ? "" : bold(lead));
        std::size_t used = bullet.size() + characterCount(lead);
        used = lead.empty() || bullet.empty() ? used : width;
        for (std::size_t begin = 0; begin < words.size();) {
            const auto end = std::min(words.find(' ', begin), words.size());
            const auto word = words.substr(begin, end - begin);
            if (used > bullet.size() && used + 1 + characterCount(word) > width) {
                text += '\n' + std::string(bullet.size(), ' ');
                used = bullet.size();
            }
            text += used > bullet.size() ? ' ' + word : word;
            used += characterCount(word) + (used > bullet.size() ? 1 : 0);
            begin = end + 1;
        }
        return text + '\n';
    }

    static void fit(TextTable& table, std::size_t columns) {
        constexpr std::size_t narrowest = 24;
        std::vector<std::size_t> widths;
        std::size_t total = 0;
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            auto& width = widths.emplace_back(characterCount(table.columns[column].title));
            for (const auto& row : table.rows) {
                width = std::max(width, characterCount(row.cells[column].text));
            }
            total += width + 2;
        }
        // A last column of sentences runs on, and the terminal wraps it.
        if (widths.size() > 1 && !table.columns.back().numeric && widths.back() > 2 * narrowest) {
            total -= widths.back() - narrowest;
        }
        if (total > columns + 2 && widths[0] > narrowest) {
            const auto width = widths[0] - std::min(total - 2 - columns, widths[0] - narrowest);
            for (auto& row : table.rows) {
                row.cells[0] = elideMiddle(row.cells[0].text, width);
            }
        }
    }

    std::optional<std::size_t> m_columns;
    bool m_colour;
};

} // namespace

std::string toTerminalText(const Document& document, std::optional<std::size_t> columns,
                           bool colour) {
    const TerminalRenderer renderer(columns, colour);
    std::string text;
    bool afterHeading = true;
    for (const auto& block : document.blocks) {
        if (const auto rendered = std::visit(renderer, block); !rendered.empty()) {
            const bool isHeading = std::holds_alternative<Document::Heading>(block);
            text += text.empty() || (afterHeading && !isHeading) ? rendered : '\n' + rendered;
            afterHeading = isHeading;
        }
    }
    return text;
}

} // namespace rafter
