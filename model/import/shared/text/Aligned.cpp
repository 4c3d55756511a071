#include "model/import/shared/text/Aligned.h"

#include "model/import/shared/text/Spelling.h"

#include <algorithm>

namespace rafter::text {
namespace {

/// Walks a row by characters rather than bytes.
class Characters {
public:
    explicit Characters(std::string_view row) : m_rest(row) {}

    std::string_view takeUpTo(std::size_t position) {
        std::size_t bytes = 0;
        for (; m_position < position && bytes < m_rest.size(); ++m_position) {
            do {
                ++bytes;
            } while (bytes < m_rest.size() && (m_rest[bytes] & 0xC0) == 0x80);
        }
        const auto taken = m_rest.substr(0, bytes);
        m_rest.remove_prefix(bytes);
        return taken;
    }

private:
    std::string_view m_rest;
    std::size_t m_position = 0;
};

} // namespace

bool isRule(std::string_view line) {
    return line.find_first_not_of("-+|: \t") == npos && holds(line, "--");
}

std::vector<Edges> edgesOfRule(std::string_view line) {
    std::vector<Edges> edges;
    if (line.find_first_not_of("- \t") == npos) {
        for (const auto dashes : words(line)) {
            const auto first = static_cast<std::size_t>(dashes.data() - line.data());
            edges.push_back({first, first + dashes.size()});
        }
    }
    return edges;
}

std::vector<Edges> edgesOfBox(std::string_view header) {
    std::vector<Edges> edges;
    std::size_t position = 0;
    for (const char c : header) {
        if (c == '|') {
            if (!edges.empty()) {
                edges.back().end = position;
            }
            edges.push_back({position + 1, position + 1});
        }
        position += (c & 0xC0) == 0x80 ? 0 : 1;
    }
    if (!edges.empty()) {
        edges.pop_back();
    }
    return edges;
}

std::vector<std::string_view> splitAtEdges(std::string_view row, const std::vector<Edges>& edges) {
    std::vector<std::string_view> cells;
    Characters characters(row);
    for (const auto& column : edges) {
        const auto* between = cells.empty() ? " |\t" : " |";
        if (characters.takeUpTo(column.first).find_first_not_of(between) != npos) {
            return {};
        }
        cells.push_back(trimmed(characters.takeUpTo(&column == &edges.back() ? npos : column.end)));
    }
    return cells;
}

std::vector<std::string_view> splitAtBlanks(std::string_view row, std::size_t count) {
    auto cells = words(row, 2);
    if (cells.size() == 1) {
        cells = words(row);
    } else if (cells.size() < count) {
        auto narrow = words(row);
        const auto firstWord =
            std::ranges::find_if_not(narrow, [](auto word) { return isDigit(word[0]); });
        if (static_cast<std::size_t>(firstWord - narrow.begin()) + 1 == count) {
            cells = std::move(narrow);
        }
    }
    if (cells.size() > count && count > 0) {
        cells[count - 1] = spanning(cells[count - 1], cells.back());
        cells.resize(count);
    }
    return cells;
}

std::vector<std::string_view> headingsAtBlanks(std::string_view header) {
    auto headings = words(header, 2);
    if (headings.size() > 1) {
        return headings;
    }
    headings.clear();
    for (const auto word : words(header)) {
        if (!headings.empty() &&
            (word.starts_with('(') || isOneOf(headings.back(), {"Total", "Num", "Kernel", "Metric",
                                                                "Event", "Grid", "Block"}))) {
            headings.back() = spanning(headings.back(), word);
        } else {
            headings.push_back(word);
        }
    }
    return headings;
}

} // namespace rafter::text
