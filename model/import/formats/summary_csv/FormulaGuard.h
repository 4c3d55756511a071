#pragma once

#include <string>
#include <string_view>

namespace rafter {

/// `text` behind an apostrophe if a spreadsheet would take it for a formula.
std::string guardFormula(std::string_view text);

/// Undoes guardFormula().
std::string_view unguardFormula(std::string_view cell);

} // namespace rafter
