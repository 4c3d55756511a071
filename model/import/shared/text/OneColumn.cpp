#include "model/import/shared/text/OneColumn.h"

#include "model/import/shared/text/Spelling.h"

#include <algorithm>

namespace rafter::text {

std::optional<std::string> lineInOneCell(std::string_view line) {
    if (!line.starts_with('"')) {
        const auto cell = line.substr(0, line.find_last_not_of(';') + 1);
        const bool isPadded = cell.size() < line.size() && holds(cell, ",") && !holds(cell, ";");
        return isPadded ? std::optional<std::string>(cell) : std::nullopt;
    }
    std::string cell;
    for (std::size_t at = 1; at < line.size(); ++at) {
        if (line.substr(at).starts_with("\"\"")) {
            ++at;
        } else if (line[at] == '"') {
            const bool isAlone = line.find_first_not_of(",;\t", at + 1) == std::string_view::npos;
            return isAlone && holds(cell, ",") ? std::optional(cell) : std::nullopt;
        }
        cell += line[at];
    }
    return std::nullopt;
}

std::string withoutOneColumn(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const auto end = std::min(text.find_first_of("\r\n"), text.size());
        const auto line = text.substr(0, end);
        plain += lineInOneCell(line).value_or(std::string(line));
        plain += text.substr(end, 1);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return plain;
}

} // namespace rafter::text
