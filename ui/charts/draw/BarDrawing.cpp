#include "ui/charts/draw/BarDrawing.h"

#include "ui/look/ChartColours.h"

#include <QBarSet>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QHorizontalStackedBarSeries>
#include <QPainter>
#include <QValueAxis>

#include <algorithm>
#include <map>

namespace rafter {
namespace {

constexpr double fadedShare = 0.45;

class StackedBars {
public:
    StackedBars(const BarPlot& plot, const BarLayout& layout, const ChartStyle& style)
        : m_chart(new QChart) {
        m_scene.setItemIndexMethod(QGraphicsScene::NoIndex);
        m_scene.addItem(m_chart);
        m_chart->legend()->hide();
        m_chart->setBackgroundVisible(false);
        m_chart->setMargins({});
        m_chart->layout()->setContentsMargins(0, 0, 0, 0);

        auto* series = new QHorizontalStackedBarSeries;
        series->setBarWidth(layout.barShare);
        for (const auto& [look, lengths] : lengthsByLook(plot, layout)) {
            const auto& [index, faded] = look;
            auto* set = new QBarSet({});
            set->append(lengths);
            set->setPen(Qt::NoPen);
            set->setBrush(blend(plot.series[index], style.ground, faded ? fadedShare : 1));
            series->append(set);
        }
        m_chart->addSeries(series);
        // Slot n is centred on n. The gap, a row's last slot, is shared out above and below it.
        const double low = layout.slotsPerRow > 1 ? 0 : -0.5;
        addAxis(*series, Qt::AlignLeft, low,
                low + static_cast<double>(layout.rowCount * layout.slotsPerRow));
        addAxis(*series, Qt::AlignBottom, 0, 1);
    }

    void draw(QPainter& painter, const QRectF& area) {
        m_chart->resize(area.size());
        m_chart->layout()->activate();
        m_scene.render(&painter, area, m_chart->plotArea(), Qt::IgnoreAspectRatio);
    }

private:
    /// For each series, plain and faded: what shows of it in every slot from the bottom up, as a
    /// share of the plot's width.
    static std::map<std::pair<std::size_t, bool>, QList<qreal>>
    lengthsByLook(const BarPlot& plot, const BarLayout& layout) {
        const auto& scale = layout.scale;
        const auto shown = [&scale](double value) {
            return std::clamp((value - scale.lowPlace) / (scale.highPlace - scale.lowPlace), 0.0,
                              1.0);
        };
        const auto count = layout.rowCount * layout.slotsPerRow;
        std::map<std::pair<std::size_t, bool>, QList<qreal>> lengths;
        for (std::size_t row = 0; row < layout.rowCount; ++row) {
            auto slot = count - row * layout.slotsPerRow;
            for (const auto& bar : plot.rows[layout.firstRow + row].bars) {
                --slot;
                double end = 0;
                for (const auto& segment : bar.segments) {
                    const double start = shown(end);
                    end += std::max(segment.value, 0.0);
                    if (shown(end) > start) {
                        auto& list = lengths[{segment.series, bar.faded}];
                        list.resize(count);
                        list[slot] = shown(end) - start;
                    }
                }
            }
        }
        return lengths;
    }

    void addAxis(QAbstractSeries& series, Qt::Alignment side, double low, double high) {
        auto* axis = new QValueAxis;
        axis->hide();
        m_chart->addAxis(axis, side);
        series.attachAxis(axis);
        axis->setRange(low, high);
    }

    QGraphicsScene m_scene;
    QChart* m_chart; ///< Owned by the scene.
};

void drawGrid(QPainter& painter, const BarLayout& layout, const ChartStyle& style) {
    const auto& area = layout.frame.area;
    painter.setPen(QPen(style.grid, 1));
    for (const double value : layout.gridValues) {
        const double x = layout.scale.pixel(value);
        painter.drawLine(QLineF(x, area.top(), x, area.bottom() + 3));
    }
    painter.setPen(QPen(style.frame, 1));
    painter.drawLine(QLineF(area.bottomLeft(), area.bottomRight()));
}

} // namespace

void drawBars(Canvas& canvas, const BarPlot& plot, const BarLayout& layout, const ChartStyle& style,
              const PlotView& view) {
    auto& painter = canvas.painter();
    painter.setRenderHint(QPainter::Antialiasing, !canvas.isPixelAligned());
    for (std::size_t row = 0; row < layout.rowCount; ++row) {
        if (view.isSelected(plot.rows[layout.firstRow + row].item)) {
            painter.fillRect(layout.rowBands[row], blend(style.accent, style.ground, 0.22));
        } else if (layout.slotsPerRow > 1 && (layout.firstRow + row) % 2 == 1) {
            painter.fillRect(layout.rowBands[row], blend(style.ink, style.ground, 0.035));
        }
    }
    drawGrid(painter, layout, style);
    StackedBars(plot, layout, style).draw(painter, layout.frame.area);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& label : layout.labels) {
        drawText(painter, label, style.font, style.ink);
    }
    for (const auto* texts : {&layout.notes, &layout.tickLabels}) {
        for (const auto& text : *texts) {
            drawText(painter, text, style.smallFont, style.muted);
        }
    }
    drawText(painter, layout.title, style.font, style.ink);
    if (layout.scrollThumb) {
        auto track = *layout.scrollThumb;
        track.setTop(layout.frame.area.top());
        track.setBottom(layout.frame.area.bottom());
        painter.fillRect(track, style.grid);
        painter.fillRect(*layout.scrollThumb, style.frame);
    }
}

} // namespace rafter
