#pragma once

#include "ui/charts/ChartData.h"
#include "ui/charts/draw/ChartStyle.h"

#include <QRectF>
#include <QSize>

namespace rafter {

/// All that stands around a plot, laid out at one size: title, legend and caption.
class Lettering {
public:
    Lettering() = default;
    Lettering(const ChartData& data, const std::vector<LegendEntry>& legend, ChartStyle style,
              QSize size);

    /// What is left for the plot and its axes.
    QRect plotArea() const { return m_plotArea.toRect(); }
    /// Where in the legend the plot puts its colour scale.
    QRectF colourScaleBox() const { return m_colourScaleBox; }
    bool isOnCaption(QPointF point) const { return m_captionBox.contains(point); }
    void draw(QPainter& painter) const;

private:
    struct Text {
        QString text;
        QFont font;
        QColor colour;
        QRectF box;
    };

    /// These take their room off the plot's area. A paragraph is cut after about `mostLines`.
    QRectF addParagraph(const QString& text, const QFont& font, const QColor& colour, int mostLines,
                        Qt::Alignment side);
    void addLegend(const std::vector<LegendEntry>& entries);

    ChartStyle m_style;
    QRectF m_plotArea;
    QRectF m_captionBox;
    QRectF m_colourScaleBox;
    std::vector<Text> m_texts;
    std::vector<std::pair<LegendEntry, QRectF>> m_marks;
};

/// The notes of a chart as one paragraph.
QString captionOf(const ChartData& data);

} // namespace rafter
