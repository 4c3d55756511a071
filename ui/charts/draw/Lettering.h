#pragma once

#include "ui/charts/draw/Legend.h"

namespace rafter {

/// All that stands around a plot, laid out at one size: title, legend and caption.
class Lettering {
public:
    Lettering() = default;
    Lettering(const ChartData& data, const std::vector<LegendEntry>& legend, ChartStyle style,
              QSize size);

    /// What is left for the plot and its axes.
    QRect plotArea() const { return m_plotArea.toRect(); }
    const Legend& legend() const { return m_legend; }
    bool isOnCaption(QPointF point) const;
    void draw(QPainter& painter) const;

private:
    /// Each of these takes its room off the plot's area.
    void addHeading(const ChartData& data);
    void addCaption(const ChartData& data);

    ChartStyle m_style;
    QRectF m_plotArea;
    std::vector<TextBox> m_title;
    std::vector<TextBox> m_subtitle;
    Legend m_legend;
    std::vector<TextBox> m_caption;
};

/// The notes of a chart as one paragraph.
QString captionOf(const ChartData& data);

} // namespace rafter
