#pragma once

#include "ui/charts/ChartData.h"
#include "ui/charts/draw/ChartStyle.h"

#include <qcustomplot.h>

namespace rafter {

// Setting up QCustomPlot's axes. A value's place is its logarithm on a log axis, and else the
// value.

/// A plain frame on all four sides.
void styleFrame(QCPAxisRect& pane, const ChartStyle& style);
/// Gives the axis the scale, the ticker and the grid of `source`.
void showScale(QCPAxis& axis, const Axis& source);
/// Fits the axis to its plottables and to `reaches`, with `paddingPixels` to spare at both ends.
void cover(QCPAxis& axis, const std::vector<double>& reaches, double paddingPixels);
/// Fits the title, the number of ticks and their notation to the axis's length and range.
void fitLabels(QCPAxis& axis, const Axis& source);

QCPRange placesOf(const QCPAxis& axis);
void setPlaces(QCPAxis& axis, const QCPRange& places);

} // namespace rafter
