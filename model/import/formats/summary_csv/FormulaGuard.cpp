#include "model/import/formats/summary_csv/FormulaGuard.h"

namespace rafter {
namespace {

/// Apostrophes are looked past, so that a name which starts with one survives a round trip.
bool looksLikeFormula(std::string_view text) {
    const auto first = text.find_first_not_of("' ");
    return first != std::string_view::npos &&
           std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

} // namespace

std::string guardFormula(std::string_view text) {
    return (looksLikeFormula(text) ? "'" : "") + std::string(text);
}

std::string_view unguardFormula(std::string_view cell) {
    return cell.starts_with('\'') && looksLikeFormula(cell) ? cell.substr(1) : cell;
}

} // namespace rafter
