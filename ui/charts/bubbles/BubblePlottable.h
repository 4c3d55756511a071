#pragma once

#include "ui/charts/bubbles/BubbleSizes.h"
#include "ui/charts/bubbles/PlacedMarks.h"

#include <qcustomplot.h>

namespace rafter {

/// The bubbles of one pane, with their ties. A QCPGraph has one size and colour for all its points,
/// and sorts them. In a selection, a data index is an item; in selectTest(), one of placed().
class BubblePlottable : public QCPAbstractPlottable {
public:
    BubblePlottable(QCPAxis* x, QCPAxis* y, std::vector<const Bubble*> bubbles,
                    const ChartStyle& style);

    /// Follows the axes as they are laid out now.
    void place(const BubbleSizes& sizes);
    const std::vector<PlacedBubble>& placed() const { return m_placed; }
    bool isSelected(std::size_t item) const;
    /// Less than 1 while other items are selected.
    double opacityOf(std::size_t item) const;

    double selectTest(const QPointF& point, bool onlySelectable, QVariant* details) const override;
    QCPRange getKeyRange(bool& found, QCP::SignDomain signs) const override;
    QCPRange getValueRange(bool& found, QCP::SignDomain signs, const QCPRange& keys) const override;

protected:
    void draw(QCPPainter* painter) override;
    void drawLegendIcon(QCPPainter* /*painter*/, const QRectF& /*box*/) const override {}

private:
    std::vector<const Bubble*> m_bubbles;
    const ChartStyle& m_style;
    std::vector<PlacedBubble> m_placed;
};

/// The frame of an axis rect. QCustomPlot measures heights from QRect::bottom(), one above a
/// QRectF's.
inline QRectF frameOf(const QCPAxisRect& pane) {
    return QRectF(pane.rect()).translated(0, -1);
}

} // namespace rafter
