#pragma once

#include "ui/charts/ChartData.h"
#include "ui/charts/draw/Marks.h"

namespace rafter {

// Where the marks of a bubble chart lie at one size and zoom, in pixels. `pane` is the frame that
// holds the mark: the plot's or a margin's.

struct PlacedBubble {
    const Bubble* bubble = nullptr;
    QRectF pane;
    Disc disc;
    bool visible = false;
    std::optional<QLineF> tie;
    bool tieReachesRoof = false;
};

struct PlacedGuide {
    const Guide* guide = nullptr;
    QRectF pane;
    std::vector<QLineF> lines; ///< What lies inside the pane.
};

/// From an item's bubble in the base to that in the other run.
struct PlacedArrow {
    std::size_t item = 0;
    QLineF chord;
    QPointF bow; ///< How far the arrow's middle lies from the chord's.
};

struct PlacedLabel {
    QString text;
    QRectF box;
    double degrees = 0; ///< Clockwise, about the box's centre.
    std::optional<QLineF> leader;
    std::optional<std::size_t> item; ///< Empty for a guide's label.
    QColor colour;
};

struct PlacedMarks {
    std::vector<PlacedGuide> guides;
    std::vector<PlacedBubble> bubbles; ///< The visible ones, in the order of the data.
    std::vector<PlacedArrow> arrows;
    std::vector<PlacedLabel> labels;
};

} // namespace rafter
