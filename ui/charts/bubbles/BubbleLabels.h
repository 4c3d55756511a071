#pragma once

#include "ui/charts/bubbles/PlacedMarks.h"

namespace rafter {

/// Labels for the guides, then for the selected items, then for the others in their order, as far
/// as there is room in panes that are `size` together. `selected` is by item, or empty.
std::vector<PlacedLabel> placeLabels(const ChartData& data, const PlacedMarks& marks, QSizeF size,
                                     const QFont& font, const std::vector<bool>& selected);

} // namespace rafter
