#pragma once

#include "ui/charts/draw/Figure.h"

#include <QWidget>

#include <memory>

namespace rafter {

/// Shows one chart's figure, and adds what all figures share: tooltips, picking and the keyboard.
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(QWidget* parent = nullptr);
    ~ChartView() override;

    /// `selected` is by item, and empty if none is.
    void setChart(std::shared_ptr<const ChartData> chart, std::vector<bool> selected,
                  const std::optional<Viewport>& zoom);
    void setSelected(std::vector<bool> selected);
    const std::optional<Viewport>& zoom() const { return m_zoom; }
    void setZoom(const std::optional<Viewport>& zoom);
    /// Only while the chart is not empty.
    Figure& figure() { return *m_figure; }

    QSize minimumSizeHint() const override;

signals:
    /// `item` is null for a click beside all items.
    void picked(const rafter::ChartItem* item, bool extend);
    /// By the user or by setZoom().
    void zoomChanged();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Outline;

    void makeFigure();
    /// Whether the event is used up.
    bool followPointer(QEvent* event);
    void showTooltip(QPoint point);
    void moveCursor(int steps);

    std::shared_ptr<const ChartData> m_data = std::make_shared<ChartData>();
    std::vector<bool> m_selected;
    std::optional<Viewport> m_zoom;
    std::unique_ptr<Figure> m_figure;
    Outline* m_outline;
    std::optional<std::size_t> m_cursor; ///< The item that the keyboard is on.
    std::optional<QPointF> m_press;      ///< Until the pointer is dragged.
};

/// Plain text as the rich text of a tooltip, with its first line bold.
QString tooltipHtml(const QString& text);

} // namespace rafter
