#include "ui/charts/bars/BarFigure.h"

#include "ui/charts/bars/ChartParts.h"
#include "ui/charts/draw/Marks.h"
#include "ui/look/ChartColours.h"

#include <QBarSet>
#include <QGraphicsView>
#include <QHorizontalStackedBarSeries>
#include <QScrollBar>
#include <QWheelEvent>

#include <algorithm>
#include <map>

namespace rafter {
namespace {

constexpr int indent = 16;
/// Between the bars and the text on either side, with what Qt Charts adds.
constexpr double columnGap = 12;
constexpr double thickestBar = 80;
constexpr double fadedShare = 0.55;

/// Qt Charts hides a label that comes nearer than this to the next.
int labelHeight(const QFont& font) {
    return qCeil(QFontMetricsF(font).height()) + 3;
}

int axisHeight(const ChartStyle& style) {
    return 2 * QFontMetrics(style.font).height() + 10;
}

QString noteText(const std::string& note, int parts) {
    return QString::fromStdString(note).section(" · ", 0, parts - 1);
}

/// The names on the left and the notes on the right.
struct TextColumns {
    double nameWidth = 0;
    double noteWidth = 0;
    /// Where room is short, all notes lose their last parts; tooltips have them.
    int noteParts = 4;
};

TextColumns fitColumns(const ChartData& data, double width, const ChartStyle& style) {
    const auto& rows = std::get<BarPlot>(data.plot).rows;
    TextColumns columns;
    for (const auto& row : rows) {
        const auto name = QString::fromStdString(data.items[row.item].label);
        columns.nameWidth =
            std::max(columns.nameWidth, textWidth(style.font, name) + row.depth * indent + 1);
    }
    const double room = width * 0.3 + std::max(width * 0.3 - columns.nameWidth, 0.0);
    // A few long notes get more room, or are cut short, so that the others keep their parts.
    std::vector<double> widths;
    do {
        --columns.noteParts;
        widths.clear();
        for (const auto& row : rows) {
            for (const auto& note : row.notes) {
                widths.push_back(textWidth(style.smallFont, noteText(note, columns.noteParts)) + 1);
            }
        }
        std::ranges::sort(widths);
    } while (widths[widths.size() * 2 / 3] > room && columns.noteParts > 1);
    columns.noteWidth = std::min(widths.back(), std::max(room, width * 0.43));
    // The names and the bars give up that room in equal parts.
    const double extra = std::max(columns.noteWidth - room, 0.0);
    columns.nameWidth = std::min(columns.nameWidth, width * 0.6 - columns.noteWidth + extra / 2);
    return columns;
}

/// A QChartView would stretch the chart over the lettering.
class BarFigure : public QGraphicsView, public Figure {
public:
    BarFigure(const ChartData& data, ChartStyle style)
        : m_data(data), m_source(std::get<BarPlot>(data.plot)), m_style(std::move(style)),
          m_scroll(new QScrollBar(this)) {
        for (const double value : m_source.value.reaches) {
            m_high = std::max(m_high, value);
        }
        for (const auto& row : m_source.rows) {
            for (const auto& bar : row.bars) {
                double end = 0;
                for (const auto& segment : bar.segments) {
                    end += std::clamp(known(segment.value).value_or(0), -1e100, 1e100);
                }
                m_low = std::min(m_low, end);
                m_high = std::max(m_high, end);
            }
        }
        m_high = m_high > m_low ? m_high : 1;

        setScene(new QGraphicsScene(this));
        setFrameShape(NoFrame);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(m_scroll, &QScrollBar::valueChanged, this, [this] { refresh(); });
    }

    QWidget& widget() override { return *this; }

    void arrange(QSize size) override {
        m_lettering = Lettering(m_data, m_data.legend, m_style, size);
        const auto area = m_lettering.plotArea();

        const int notes = static_cast<int>(m_source.rows.front().notes.size());
        const int lowestRow = std::max(notes * labelHeight(m_style.smallFont) + (notes > 1 ? 1 : 0),
                                       labelHeight(m_style.font));
        const int room = area.height() - axisHeight(m_style);
        const int rows = static_cast<int>(m_source.rows.size());
        m_lackingHeight = std::max(rows * lowestRow - room, 0);
        m_shownRows = std::clamp(room / lowestRow, 1, rows);
        const int height = std::clamp(room, m_shownRows * lowestRow,
                                      m_shownRows * (m_style.compact ? lowestRow + 24 : 160));
        const int scrollWidth = m_shownRows < rows ? m_scroll->sizeHint().width() : 0;
        m_rowsArea = QRectF(area.left(), area.top(), area.width() - scrollWidth, height);
        {
            const QSignalBlocker quiet(m_scroll);
            m_scroll->setRange(0, rows - m_shownRows);
        }
        m_scroll->setPageStep(m_shownRows);
        m_scroll->setGeometry(size.width() - scrollWidth - 2, area.top(), scrollWidth, height);
        m_scroll->setVisible(scrollWidth > 0);

        m_columns = fitColumns(m_data, m_rowsArea.width(), m_style);
        resize(size);
        setSceneRect({{}, size});
        m_dataArea = m_rowsArea.adjusted(m_columns.nameWidth + columnGap, 0,
                                         -m_columns.noteWidth - columnGap, 0);
        refresh();
    }

    int lackingHeight() const override { return m_lackingHeight; }
    QRectF dataArea() const override { return m_dataArea; }

    QPicture record() override {
        fill();
        QPicture picture;
        QPainter painter(&picture);
        drawBackground(&painter, sceneRect());
        scene()->render(&painter, sceneRect(), sceneRect());
        if (!m_source.letters.empty()) {
            drawLetters(painter);
        }
        painter.end();
        return picture;
    }

    std::optional<Target> targetAt(QPointF point) const override {
        for (int category = 0; category < m_shownRows; ++category) {
            if (const auto band = bandOf(category); band.contains(point)) {
                const auto& row = rowAt(category);
                const auto count = static_cast<double>(row.bars.size());
                const double slot = (point.y() - band.top()) / band.height() * (count + 1) - 0.5;
                const auto& bar =
                    row.bars[static_cast<std::size_t>(std::clamp(slot, 0.0, count - 1))];
                const bool detailed = m_hovered != nullptr && !m_hovered->tooltip.empty();
                return Target{band, false, row.item,
                              bar.tooltip + (detailed ? "\n\n" + m_hovered->tooltip : "")};
            }
        }
        return std::nullopt;
    }

    std::optional<Target> targetOf(std::size_t item) const override {
        for (int category = 0; category < m_shownRows; ++category) {
            if (const auto& row = rowAt(category); row.item == item) {
                return Target{bandOf(category), false, item, row.bars.back().tooltip};
            }
        }
        return std::nullopt;
    }

    void setSelected(const std::vector<bool>& selected) override {
        m_selected = selected;
        scene()->update();
    }

    std::optional<Viewport> zoom() const override {
        const double top = m_scroll->value();
        return m_magnification == 1 && top == 0
                   ? std::nullopt
                   : std::optional(Viewport{m_low / m_magnification, m_high / m_magnification,
                                            top + m_shownRows, top});
    }

    void setZoom(const std::optional<Viewport>& zoom) override {
        m_magnification =
            zoom ? std::clamp((m_high - m_low) / (zoom->right - zoom->left), 1.0, mostMagnification)
                 : 1;
        const QSignalBlocker quiet(m_scroll);
        m_scroll->setValue(
            zoom ? static_cast<int>(std::clamp<double>(zoom->top, 0, m_scroll->maximum())) : 0);
        refresh();
    }

    void zoomAbout(QPointF /*point*/, double factor) override {
        m_magnification = m_magnification * factor < 1.001
                              ? 1
                              : std::min(m_magnification * factor, mostMagnification);
        refresh();
    }

    void pan(QPoint steps) override { m_scroll->setValue(m_scroll->value() + steps.y()); }

    void scrollTo(std::size_t item) override {
        const int row = static_cast<int>(item);
        m_scroll->setValue(std::clamp(m_scroll->value(), row + 1 - m_shownRows, row));
    }

protected:
    void showEvent(QShowEvent* event) override {
        QGraphicsView::showEvent(event);
        fill();
    }

    void wheelEvent(QWheelEvent* event) override {
        if (m_scroll->maximum() > 0 && !event->modifiers().testFlag(Qt::ControlModifier)) {
            static_cast<QObject*>(m_scroll)->event(event);
        } else {
            zoomAbout({}, std::pow(zoomStep, event->angleDelta().y() / 120.0));
        }
    }

    void drawBackground(QPainter* painter, const QRectF& exposed) override {
        painter->fillRect(exposed, m_style.ground);
        for (int category = 0; category < m_shownRows; ++category) {
            if (const auto& row = rowAt(category); !m_selected.empty() && m_selected[row.item]) {
                painter->fillRect(bandOf(category), blend(m_style.accent, m_style.ground, 0.22));
            } else if (row.bars.size() > 1 && row.item % 2 == 1) {
                painter->fillRect(bandOf(category), blend(m_style.ink, m_style.ground, 0.035));
            }
        }
        m_lettering.draw(*painter);
        // Qt Charts would cut the axis's title to the length of the axis.
        const auto title =
            fitText(m_style.font, QString::fromStdString(m_source.value.title), m_rowsArea.width());
        QRectF box(0, m_dataArea.bottom(), textWidth(m_style.font, title), axisHeight(m_style));
        box.moveLeft(std::max(
            std::min(m_dataArea.center().x() - box.width() / 2, m_rowsArea.right() - box.width()),
            0.0));
        painter->setFont(m_style.font);
        painter->setPen(m_style.ink);
        painter->drawText(box, Qt::AlignBottom | Qt::TextDontClip, title);
    }

private:
    /// A hidden figure is filled when it is shown or recorded.
    void refresh() {
        if (isVisible()) {
            fill();
        }
        m_zoomed();
    }

    void fill() {
        m_hovered = nullptr;
        // An axis that is removed from a chart stays in its scene until the event loop runs.
        delete std::exchange(m_chart, plainChart());
        scene()->addItem(m_chart);
        m_chart->setMinimumSize(1, 1);
        m_chart->setPlotArea(m_dataArea);
        m_chart->resize(sceneRect().width(), m_dataArea.bottom() + axisHeight(m_style));
        // The bars of a row stand side by side, one series each. An empty series parts the rows.
        const auto bars = m_source.rows.front().bars.size();
        for (auto bar = bars; bar-- > 0;) {
            m_chart->addSeries(seriesOf(bar));
        }
        if (bars > 1) {
            m_chart->addSeries(new QHorizontalStackedBarSeries);
        }

        const double low = middleOf(0) - 0.5;
        attach(*m_chart, valueAxis(), Qt::AlignBottom, m_low / m_magnification,
               m_high / m_magnification + (m_high - m_low) * 1e-9);
        attach(*m_chart, nameAxis(), Qt::AlignLeft, low, low + m_shownRows);
        attach(*m_chart, noteAxis(), Qt::AlignRight, low, low + m_shownRows);
        m_chart->layout()->invalidate();
        m_chart->layout()->activate();
        scene()->update();
    }

    double shown(double value) const {
        return std::clamp(value, m_low / m_magnification, m_high / m_magnification);
    }

    /// As a share of the bar's slot in its row.
    double thicknessOf(const Bar& bar) const {
        return m_source.rows.front().bars.size() == 1
                   ? std::min(0.7, thickestBar * m_shownRows / m_rowsArea.height())
               : bar.baseline ? 0.55
                              : 1.0;
    }

    /// Qt Charts can label a segment only with its value.
    void drawLetters(QPainter& painter) const {
        const auto xOf = [this](double value) {
            return m_dataArea.left() +
                   (shown(value) * m_magnification - m_low) / (m_high - m_low) * m_dataArea.width();
        };
        for (int category = 0; category < m_shownRows; ++category) {
            const auto& bars = rowAt(category).bars;
            const auto band = bandOf(category);
            const double step = band.height() / static_cast<double>(bars.size() + 1);
            double middle = band.top();
            for (const auto& bar : bars) {
                const double half = thicknessOf(bar) * (bars.size() == 1 ? step : step / 2);
                middle += step;
                double end = 0;
                for (const auto& segment : bar.segments) {
                    const double start = std::exchange(end, end + known(segment.value).value_or(0));
                    drawLetter(
                        painter,
                        {QPointF(xOf(start), middle - half), QPointF(xOf(end), middle + half)},
                        m_source.letters[segment.series], m_source.series[segment.series], m_style);
                }
            }
        }
    }

    QAbstractBarSeries* seriesOf(std::size_t index) {
        const auto& look = m_source.rows.front().bars[index];
        // Cut to the axis here, because Qt's SVG writer cannot clip.
        std::map<std::size_t, QList<qreal>> lengths;
        for (int category = 0; category < m_shownRows; ++category) {
            double end = 0;
            for (const auto& segment : rowAt(category).bars[index].segments) {
                const double start = std::exchange(end, end + known(segment.value).value_or(0));
                lengths[segment.series].resize(m_shownRows);
                lengths[segment.series][category] = shown(end) - shown(start);
            }
        }
        auto* series = new QHorizontalStackedBarSeries;
        series->setBarWidth(thicknessOf(look));
        for (const auto& [colour, values] : lengths) {
            auto* set = new QBarSet({});
            set->append(values);
            set->setPen(Qt::NoPen);
            set->setBrush(
                blend(m_source.series[colour], m_style.ground, look.faded ? fadedShare : 1));
            connect(set, &QBarSet::hovered, set,
                    [this, index, wanted = colour](bool over, int category) {
                        const auto& segments = rowAt(category).bars[index].segments;
                        const auto found = std::ranges::find(segments, wanted, &BarSegment::series);
                        m_hovered = over && found != segments.end() ? &*found : nullptr;
                    });
            series->append(set);
        }
        return series;
    }

    QAbstractAxis* valueAxis() const {
        auto* axis = plainAxis<QValueAxis>(m_style.smallFont, m_style.muted);
        axis->setGridLineVisible(true);
        axis->setGridLinePen(QPen(m_style.grid, 1));
        axis->setLineVisible(true);
        axis->setLinePen(QPen(m_style.frame, 1));

        axis->setLabelFormat("%g");
        // Round numbers would also widen the range, so only their step is kept.
        axis->setRange(0, (m_high - m_low) / m_magnification * 0.999);
        axis->setTickCount(
            std::clamp(static_cast<int>(dataArea().width() / 40), m_low < 0 ? 6 : 4, 11));
        axis->applyNiceNumbers();
        axis->setTickInterval(axis->max() / (axis->tickCount() - 1));
        axis->setTickType(QValueAxis::TicksDynamic);
        return axis;
    }

    QAbstractAxis* nameAxis() const {
        auto* axis = labelAxis(m_style.font, m_style.ink);
        const double width = m_columns.nameWidth;
        const bool tree =
            std::ranges::any_of(m_source.rows, [](const BarRow& row) { return row.depth > 0; });
        for (int category = 0; category < m_shownRows; ++category) {
            const auto& row = rowAt(category);
            const double inset = std::min<double>(row.depth * indent, width / 2);
            const auto text = fitText(
                m_style.font, QString::fromStdString(m_data.items[row.item].label), width - inset);
            // Labels end at the axis, so in a tree a margin after each sets where it starts.
            addLabel(*axis, text, middleOf(category),
                     tree ? qRound(width - inset - textWidth(m_style.font, text)) : 0);
        }
        return axis;
    }

    QAbstractAxis* noteAxis() const {
        auto* axis = labelAxis(m_style.smallFont, m_style.muted);
        const auto bars = static_cast<double>(m_source.rows.front().bars.size());

        const double line = labelHeight(m_style.smallFont) * m_shownRows / m_rowsArea.height();
        for (int category = 0; category < m_shownRows; ++category) {
            const auto& notes = rowAt(category).notes;
            const auto count = static_cast<double>(notes.size());
            const double step = std::max(bars / (bars + 1) / count, line);
            double place = middleOf(category) - step * (count - 1) / 2;
            for (auto note = notes.rbegin(); note != notes.rend(); ++note, place += step) {
                addLabel(*axis,
                         fitText(m_style.smallFont, noteText(*note, m_columns.noteParts),
                                 m_columns.noteWidth, Qt::ElideRight),
                         place);
            }
        }
        return axis;
    }

    /// Qt Charts counts the rows on show from the bottom up, and calls them categories.
    const BarRow& rowAt(int category) const {
        return m_source.rows.at(m_scroll->value() + m_shownRows - 1 - category);
    }

    /// On the row's axes.
    double middleOf(int category) const {
        const auto bars = static_cast<double>(m_source.rows.front().bars.size());
        return category - (bars > 1 ? 0.5 / (bars + 1) : 0);
    }

    /// Across the name, the bars and the notes.
    QRectF bandOf(int category) const {
        const double height = m_rowsArea.height() / m_shownRows;
        return {m_rowsArea.left(), m_rowsArea.bottom() - height * (category + 1),
                m_rowsArea.width(), height};
    }

    const ChartData& m_data;
    const BarPlot& m_source;
    ChartStyle m_style;
    std::vector<bool> m_selected;
    double m_low = 0; ///< The ends of the longest bars, to the left and to the right.
    double m_high = 0;
    double m_magnification = 1;
    int m_shownRows = 0;
    int m_lackingHeight = 0;
    TextColumns m_columns;
    QRectF m_rowsArea;
    const BarSegment* m_hovered = nullptr;
    QRectF m_dataArea;
    QChart* m_chart = nullptr;
    QScrollBar* m_scroll;
};

} // namespace

std::unique_ptr<Figure> makeBarFigure(const ChartData& data, const ChartStyle& style) {
    return std::make_unique<BarFigure>(data, style);
}

} // namespace rafter
