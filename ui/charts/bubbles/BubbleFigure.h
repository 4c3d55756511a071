#pragma once

#include "ui/charts/bubbles/BubbleSizes.h"
#include "ui/charts/bubbles/PlacedMarks.h"
#include "ui/charts/draw/Figure.h"

#include <memory>

class QCPAbstractItem;
class QCPAxis;
class QCPColorScale;
class QCPItemLine;
class QCustomPlot;

namespace rafter {

class BubblePlottable;

/// A BubblePlot in QCustomPlot, which zooms it by the wheel and moves it by dragging.
class BubbleFigure : public Figure {
public:
    BubbleFigure(const ChartData& data, ChartStyle style);
    ~BubbleFigure() override;

    const PlacedMarks& marks() const { return m_marks; }

    QWidget& widget() override;
    void arrange(QSize size) override;
    QPicture record() override;
    QRectF dataArea() const override;
    std::optional<Target> targetAt(QPointF point) const override;
    std::optional<Target> targetOf(std::size_t item) const override;
    void setSelected(const std::vector<bool>& selected) override;
    std::optional<Viewport> zoom() const override;
    void setZoom(const std::optional<Viewport>& zoom) override;
    void zoomAbout(QPointF point, double factor) override;
    void pan(QPoint steps) override;

private:
    /// A framed part of the chart: the plot itself, or a margin to its right.
    struct Pane {
        const Margin* margin = nullptr;
        QCPAxis* x = nullptr;
        QCPAxis* y = nullptr;
        BubblePlottable* bubbles = nullptr;
    };

    void addPane(std::optional<std::size_t> margin);
    void addColourScale();
    void fitAxes();
    void keepInside();
    void placeMarks();
    void placeGuide(const Guide& guide, const Pane& pane);
    void placeArrows(const Pane& pane);
    void addLabel(const PlacedLabel& label);
    QCPItemLine& addLine(const QLineF& line, const QPen& pen);
    QColor dimmed(QColor colour, std::optional<std::size_t> item) const;

    const ChartData& m_data;
    const BubblePlot& m_source;
    ChartStyle m_style;
    BubbleSizes m_sizes;
    std::vector<bool> m_selected;
    std::optional<Viewport> m_whole; ///< Empty while it is being found.
    PlacedMarks m_marks;
    std::vector<Pane> m_panes; ///< The plot first.
    QCPColorScale* m_colourScale = nullptr;
    std::unique_ptr<QCustomPlot> m_plot;
};

} // namespace rafter
