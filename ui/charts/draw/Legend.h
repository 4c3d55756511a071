#pragma once

#include "ui/charts/ChartData.h"
#include "ui/charts/draw/ChartStyle.h"

namespace rafter {

/// Entries from left to right, in as many lines as they need.
class Legend {
public:
    Legend() = default;
    Legend(const std::vector<LegendEntry>& entries, QPointF topLeft, double width,
           const ChartStyle& style);

    double height() const { return m_height; }
    /// Where the plot puts its colour scale; empty if it has none.
    QRectF colourScaleBox() const { return m_colourScaleBox; }
    void draw(QPainter& painter, const ChartStyle& style) const;

private:
    struct Placed {
        LegendEntry entry;
        QRectF mark;
        TextBox label;
    };

    std::vector<Placed> m_entries;
    QRectF m_colourScaleBox;
    double m_height = 0;
};

} // namespace rafter
