#pragma once

#include "ui/charts/bubbles/PlacedMarks.h"
#include "ui/charts/draw/Figure.h"

namespace rafter {

/// A BubblePlot in QCustomPlot, which zooms it by the wheel and moves it by dragging.
std::unique_ptr<Figure> makeBubbleFigure(const ChartData& data, const ChartStyle& style);
/// Of a figure that makeBubbleFigure() made.
const PlacedMarks& marksOf(const Figure& figure);

} // namespace rafter
