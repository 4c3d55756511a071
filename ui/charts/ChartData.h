#pragma once

#include "model/base/Missing.h"

#include <QColor>
#include <QPointF>

#include <string>
#include <variant>
#include <vector>

// A chart as plain values. All text is plain text, and an invalid colour stands for the theme's
// ink.
namespace rafter {

/// What a bubble or a row of bars stands for: a kernel, or whatever the input groups by.
struct ChartItem {
    std::string label;
    std::vector<std::uint32_t> entries;     ///< In a comparison, of its `other` run.
    std::vector<std::uint32_t> baseEntries; ///< Of a comparison's `base` run.
};

struct Axis {
    std::string title; ///< With the unit that the values are in.
    bool logarithmic = false;
    std::vector<double> reaches; ///< Values to show besides those of the data.
};

struct Bubble {
    std::size_t item = 0;
    std::optional<std::size_t> margin; ///< If parked; only the y of `at` counts then.
    QPointF at;
    std::optional<double> durationNs;
    QColor colour;
    bool baseline = false;       ///< Drawn hollow, with an arrow to the item's other bubble.
    std::optional<double> roofY; ///< A line ties the bubble to this height.
    QColor roofColour;
    std::string tooltip;
};

/// A line through the plot, such as a roof.
struct Guide {
    /// Where the line goes on beyond its points, up to the frame.
    enum class Extend { No, Backward, Forward, Both };

    std::vector<QPointF> points;
    Extend extend = Extend::No;
    std::string label;
    std::string shortLabel; ///< For when `label` finds no room.
    QColor colour;
    bool dashed = false;
};

/// A strip beside the plot, for bubbles that have no place on its axes. Hidden if it has none.
struct Margin {
    std::string title;
    std::optional<Axis> y;    ///< Empty if it shares the plot's.
    std::vector<Guide> roofs; ///< Each crosses it at the height of its one point.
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
    std::vector<BarRow> rows;
};

struct LegendEntry {
    enum class Mark { Box, Dot, Ring, Tie, Arrow, OccupancyRamp, Size };

    Mark mark = Mark::Box;
    std::string label;
    QColor colour;
    double radius = 0; ///< Of Mark::Size, in pixels.
};

/// The numbers behind a chart, in base units.
struct ChartTable {
    using Cell = std::variant<std::optional<double>, std::string>;

    std::vector<std::string> columns;
    std::vector<std::vector<Cell>> rows;
};

struct ChartData {
    std::string id; ///< Of the chart that is shown, which may stand in for the one asked for.
    std::string title;
    std::string subtitle; ///< The run, the device and the time.
    std::vector<LegendEntry> legend;
    std::vector<std::string> notes; ///< Whole sentences, for the caption.
    std::vector<ChartItem> items;
    /// Empty if the data does not allow the chart; `notes` then says why.
    std::variant<std::monostate, BubblePlot, BarPlot> plot;
    ChartTable table;

    bool empty() const { return std::holds_alternative<std::monostate>(plot); }
};

} // namespace rafter
