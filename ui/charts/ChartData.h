#pragma once

#include "model/base/Missing.h"

#include <QColor>
#include <QPointF>

#include <functional>
#include <string>
#include <variant>
#include <vector>

// A chart as plain values. All text is plain text, and an invalid colour stands for the theme's
// ink.
class QFont;
class QPainter;
class QRectF;

namespace rafter {

/// What a bubble or a row of bars stands for: a kernel, or whatever the input groups by.
struct ChartItem {
    std::string label;                      ///< Empty to leave it without one.
    std::vector<std::uint32_t> entries;     ///< In a comparison, of its `other` run.
    std::vector<std::uint32_t> baseEntries; ///< Of a comparison's `base` run.
    std::optional<std::uint32_t> rank;      ///< If it stands for one; it then has no entries.
};

struct Axis {
    std::string title; ///< With the unit that the values are in.
    bool logarithmic = false;
    std::vector<double> reaches; ///< Values to show besides those of the data.
    /// If set, they stand at 0, 1, 2 and so on, in place of numbers.
    std::vector<std::string> names;
};

struct Bubble {
    std::size_t item = 0;
    std::optional<std::size_t> margin; ///< If parked; only the y of `at` counts then.
    QPointF at;
    std::optional<double> durationNs; ///< Sets its area.
    std::optional<double> radius; ///< In pixels, for a plot in which area does not stand for time.
    QColor colour;
    bool baseline = false; ///< Drawn hollow, with an arrow to the item's other bubble.
    /// A baseline whose item the other run lacks. It does not set the scale of areas.
    bool removed = false;
    bool estimated = false;      ///< Its outline is dashed.
    std::optional<double> roofY; ///< A line ties the bubble to this height.
    QColor roofColour;
    std::string remark; ///< Follows the item's label, where that stands at this bubble.
    std::string tooltip;
};

/// A line through the plot, such as a roof. Its points may lie far outside the axes.
struct Guide {
    std::vector<QPointF> points;
    std::optional<std::size_t> item; ///< If it joins the bubbles of one.
    std::string label;
    std::string shortLabel; ///< For when `label` finds no room.
    QColor colour;
    bool dashed = false;
};

/// A strip beside the plot, for bubbles that have no place on its axes. Hidden if it has none.
struct Margin {
    std::string title;
    std::optional<Axis> y;    ///< Empty if it shares the plot's.
    std::vector<Guide> roofs; ///< Across it, from x = -10 to 10.
};

struct BubblePlot {
    Axis x;
    Axis y;
    std::vector<Bubble> bubbles; ///< The most important first.
    std::vector<Guide> guides;
    std::vector<Margin> margins;
};

struct BarSegment {
    std::size_t series = 0;
    double value = 0;
    std::string tooltip; ///< Follows that of its bar.
};

struct Bar {
    std::vector<BarSegment> segments; ///< Stacked, in the order of the series.
    bool baseline = false;            ///< Drawn thinner.
    bool faded = false;
    std::string tooltip;
};

struct BarRow {
    std::size_t item = 0;
    int depth = 0;                  ///< In a tree.
    std::vector<Bar> bars;          ///< As many in every row.
    std::vector<std::string> notes; ///< Beside the bars, from top to bottom.
};

struct BarPlot {
    Axis value;
    std::vector<QColor> series;
    /// Empty, or one for each series. An export prints it in a segment, for readers without colour.
    std::string letters;
    std::vector<BarRow> rows;
};

/// A part of a plot, in the axes' values: their logarithm on a log axis, rows down a bar chart.
struct Viewport {
    double left = 0;
    double right = 0;
    double bottom = 0;
    double top = 0;

    bool operator==(const Viewport&) const = default;
};

struct LegendEntry {
    enum class Mark { Box, ThinBox, Dot, DashedDot, Ring, Tie, OccupancyRamp, Size };

    Mark mark = Mark::Box;
    std::string label;
    QColor colour;
    double radius = 5; ///< In pixels.
    char letter = 0;   ///< Of a box; see BarPlot::letters.
};

/// The numbers behind a chart, in base units.
struct ChartTable {
    using Cell = std::variant<std::optional<double>, std::string>;

    std::vector<std::string> columns;
    std::vector<std::vector<Cell>> rows;
};

/// A plot that another view paints, and that only exports show.
struct PaintedPlot {
    std::function<void(QPainter&, const QRectF& area, const QFont&, bool dark)> paint;
    std::function<ChartTable()> table; ///< In place of the chart's; it can have millions of rows.
};

struct ChartData {
    std::string id; ///< Of the chart that is shown, which may stand in for the one asked for.
    std::string title;
    std::string subtitle; ///< The run, the device and the time.
    std::vector<LegendEntry> legend;
    std::vector<std::string> notes; ///< Whole sentences, for the caption.
    std::vector<ChartItem> items;
    /// Empty if the data does not allow the chart; `notes` then says why.
    std::variant<std::monostate, BubblePlot, BarPlot, PaintedPlot> plot;
    ChartTable table;

    bool empty() const { return std::holds_alternative<std::monostate>(plot); }
};

} // namespace rafter
