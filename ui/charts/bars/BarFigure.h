#pragma once

#include "ui/charts/draw/Figure.h"

#include <memory>

class QAbstractAxis;
class QAbstractBarSeries;
class QChart;
class QGraphicsView;
class QScrollBar;

namespace rafter {

/// A BarPlot in Qt Charts. It shows as many rows as fit, and scrolls to the others. Zooming keeps
/// the rows, and the bars' foot at zero.
class BarFigure : public Figure {
public:
    BarFigure(const ChartData& data, ChartStyle style);
    ~BarFigure() override;

    QWidget& widget() override;
    void arrange(QSize size) override;
    int lackingHeight() const override { return m_lackingHeight; }
    QPicture record() override;
    QRectF dataArea() const override { return m_dataArea; }
    std::optional<Target> targetAt(QPointF point) const override;
    std::optional<Target> targetOf(std::size_t item) const override;
    void setSelected(const std::vector<bool>& selected) override;
    std::optional<Viewport> zoom() const override;
    void setZoom(const std::optional<Viewport>& zoom) override;
    void zoomAbout(QPointF point, double factor) override;
    void pan(QPoint steps) override;
    void scrollTo(std::size_t item) override;

private:
    class View;
    class Backdrop;

    void fill();
    QAbstractBarSeries* seriesOf(std::size_t bar);
    QAbstractAxis* valueAxis() const;
    QAbstractAxis* nameAxis() const;
    QAbstractAxis* noteAxis() const;
    /// Qt Charts counts the rows on show from the bottom up, and calls them categories.
    const BarRow& rowAt(int category) const;
    /// Where the middle of a row lies on its axes.
    double middleOf(int category) const;
    /// Across the label, the bars and the notes.
    QRectF bandOf(int category) const;

    const ChartData& m_data;
    const BarPlot& m_source;
    ChartStyle m_style;
    std::vector<bool> m_selected;
    double m_low = 0; ///< The ends of the longest bars, to the left and to the right.
    double m_high = 0;
    double m_magnification = 1;
    int m_shownRows = 0;
    int m_lackingHeight = 0;
    QRectF m_rowsArea;
    const BarSegment* m_hovered = nullptr;
    QRectF m_dataArea;
    QChart* m_chart = nullptr;
    QScrollBar* m_scroll;
    Backdrop* m_backdrop;
    std::unique_ptr<QGraphicsView> m_view; ///< Owns the three above.
};

} // namespace rafter
