#include "model/export/Csv.h"

#include "model/base/Units.h"
#include "model/import/formats/summary_csv/FormulaGuard.h"

#include <fmt/format.h>

#include <cmath>

namespace rafter {

std::string csvText(std::string_view text) {
    auto cell = guardFormula(text);
    if (cell.find_first_of(",;\t\"\r\n#") == std::string::npos && !cell.starts_with(' ') &&
        !cell.ends_with(' ')) {
        return cell;
    }
    std::string quoted = "\"";
    for (const char character : cell) {
        quoted.append(character == '"' ? 2 : 1, character);
    }
    return quoted + '"';
}

std::string csvNumber(std::optional<double> value) {
    return value && std::isfinite(*value) ? formatExact(*value) : std::string();
}

std::string csvLine(const std::vector<std::string>& cells) {
    return fmt::format("{}\n", fmt::join(cells, ","));
}

} // namespace rafter
