#pragma once

#include "ui/charts/draw/Figure.h"

namespace rafter {

/// A BarPlot in Qt Charts. It shows as many rows as fit, and scrolls to the others. Zooming keeps
/// the rows, and the bars' foot at zero.
std::unique_ptr<Figure> makeBarFigure(const ChartData& data, const ChartStyle& style);

} // namespace rafter
