#include "ui/charts/bars/BarFigure.h"

#include "ui/charts/bars/LabelAxis.h"
#include "ui/look/ChartColours.h"

#include <QBarSet>
#include <QChart>
#include <QCoreApplication>
#include <QGraphicsLayout>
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

/// Drops a note's last parts until it fits; the tooltip has them all.
QString fitNote(const std::string& note, const QFont& font, double width) {
    auto text = QString::fromStdString(note);
    while (textWidth(font, text) > width && text.contains(" · ")) {
        text = text.section(" · ", 0, -2);
    }
    return fitText(font, text, width, Qt::ElideRight);
}

/// The widths of the labels on the left and of the notes on the right.
std::pair<double, double> columnWidths(const ChartData& data, double width,
                                       const ChartStyle& style) {
    const auto& rows = std::get<BarPlot>(data.plot).rows;
    double labels = 0;
    for (const auto& row : rows) {
        const auto label = QString::fromStdString(data.items[row.item].label);
        labels = std::max(labels, textWidth(style.font, label) + row.depth * indent);
    }
    const double room = width * 0.29 + std::max(width * 0.3 - labels, 0.0);
    double notes = 0;
    for (const auto& row : rows) {
        for (const auto& note : row.notes) {
            notes =
                std::max(notes, textWidth(style.smallFont, fitNote(note, style.smallFont, room)));
        }
    }
    return {std::min(labels, width * 0.6 - notes) + 1, notes + 1};
}

} // namespace

/// A QChartView would stretch the chart over the lettering.
class BarFigure::View : public QGraphicsView {
public:
    explicit View(BarFigure& figure) : m_figure(figure) {
        setScene(new QGraphicsScene(this));
        scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
        setFrameShape(NoFrame);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }

protected:
    void wheelEvent(QWheelEvent* event) override {
        if (m_figure.m_scroll->maximum() > 0 && !event->modifiers().testFlag(Qt::ControlModifier)) {
            QCoreApplication::sendEvent(m_figure.m_scroll, event);
        } else {
            m_figure.zoomAbout({}, std::pow(zoomStep, event->angleDelta().y() / 120.0));
        }
        event->accept();
    }

private:
    BarFigure& m_figure;
};

/// What lies behind the chart: the lettering, and a band for each selected or second row.
class BarFigure::Backdrop : public QGraphicsRectItem {
public:
    explicit Backdrop(const BarFigure& figure) : m_figure(figure) { setZValue(-1); }

    void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
               QWidget* /*widget*/) override {
        const auto& style = m_figure.m_style;
        for (int category = 0; category < m_figure.m_shownRows; ++category) {
            const auto& row = m_figure.rowAt(category);
            if (!m_figure.m_selected.empty() && m_figure.m_selected[row.item]) {
                painter->fillRect(m_figure.bandOf(category),
                                  blend(style.accent, style.ground, 0.22));
            } else if (row.bars.size() > 1 && row.item % 2 == 1) {
                painter->fillRect(m_figure.bandOf(category), blend(style.ink, style.ground, 0.035));
            }
        }
        m_figure.m_lettering.draw(*painter);
    }

private:
    const BarFigure& m_figure;
};

BarFigure::BarFigure(const ChartData& data, ChartStyle style)
    : m_data(data), m_source(std::get<BarPlot>(data.plot)), m_style(std::move(style)),
      m_scroll(new QScrollBar), m_backdrop(new Backdrop(*this)),
      m_view(std::make_unique<View>(*this)) {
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

    m_view->setBackgroundBrush(m_style.ground);
    m_view->scene()->addItem(m_backdrop);
    m_scroll->setParent(m_view.get());
    QObject::connect(m_scroll, &QScrollBar::valueChanged, m_view.get(), [this] { fill(); });
}

BarFigure::~BarFigure() = default;

QWidget& BarFigure::widget() {
    return *m_view;
}

void BarFigure::arrange(QSize size) {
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

    const auto [labelWidth, noteWidth] = columnWidths(m_data, m_rowsArea.width(), m_style);
    m_view->resize(size);
    m_backdrop->setRect({{}, size});
    m_view->setSceneRect(m_backdrop->rect());
    m_dataArea = m_rowsArea.adjusted(labelWidth + columnGap, 0, -noteWidth - columnGap, 0);
    fill();
}

void BarFigure::fill() {
    m_hovered = nullptr;
    // An axis that is removed from a chart stays in its scene until the event loop runs.
    delete std::exchange(m_chart, new QChart);
    m_view->scene()->addItem(m_chart);
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->setMargins({});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_chart->setMinimumSize(1, 1);
    m_chart->setPlotArea(m_dataArea);
    m_chart->resize(m_backdrop->rect().width(), m_dataArea.bottom() + axisHeight(m_style));
    // The bars of a row stand side by side, one series each. An empty series parts the rows.
    const auto bars = m_source.rows.front().bars.size();
    for (auto bar = bars; bar-- > 0;) {
        m_chart->addSeries(seriesOf(bar));
    }
    if (bars > 1) {
        m_chart->addSeries(new QHorizontalStackedBarSeries);
    }
    const auto attach = [this](QAbstractAxis* axis, Qt::Alignment side, double low, double high) {
        m_chart->addAxis(axis, side);
        for (auto* series : m_chart->series()) {
            series->attachAxis(axis);
        }
        axis->setRange(low, high);
    };
    const double low = middleOf(0) - 0.5;
    attach(valueAxis(), Qt::AlignBottom, m_low / m_magnification,
           m_high / m_magnification + (m_high - m_low) * 1e-9);
    attach(nameAxis(), Qt::AlignLeft, low, low + m_shownRows);
    attach(noteAxis(), Qt::AlignRight, low, low + m_shownRows);
    m_chart->layout()->invalidate();
    m_chart->layout()->activate();
    m_backdrop->update();
    m_zoomed();
}

QAbstractBarSeries* BarFigure::seriesOf(std::size_t index) {
    const auto& look = m_source.rows.front().bars[index];
    const auto shown = [this](double value) {
        return std::clamp(value, m_low / m_magnification, m_high / m_magnification);
    };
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
    series->setBarWidth(m_source.rows.front().bars.size() == 1
                            ? std::min(0.7, thickestBar * m_shownRows / m_rowsArea.height())
                        : look.baseline ? 0.55
                                        : 1.0);
    for (const auto& [colour, values] : lengths) {
        auto* set = new QBarSet({});
        set->append(values);
        set->setPen(Qt::NoPen);
        set->setBrush(blend(m_source.series[colour], m_style.ground, look.faded ? fadedShare : 1));
        QObject::connect(
            set, &QBarSet::hovered, set, [this, index, wanted = colour](bool over, int category) {
                const auto& segments = rowAt(category).bars[index].segments;
                const auto found = std::ranges::find(segments, wanted, &BarSegment::series);
                m_hovered = over && found != segments.end() ? &*found : nullptr;
            });
        series->append(set);
    }
    return series;
}

QAbstractAxis* BarFigure::valueAxis() const {
    auto* axis = plainAxis<QValueAxis>(m_style.smallFont, m_style.muted);
    axis->setGridLineVisible(true);
    axis->setGridLinePen(QPen(m_style.grid, 1));
    axis->setLineVisible(true);
    axis->setLinePen(QPen(m_style.frame, 1));
    axis->setTitleFont(m_style.font);
    axis->setTitleBrush(m_style.ink);
    axis->setTitleText(QString::fromStdString(m_source.value.title).toHtmlEscaped());
    axis->setLabelFormat("%g");
    // Round numbers would also widen the range, so only their step is kept.
    axis->setRange(0, (m_high - m_low) / m_magnification * 0.999);
    axis->setTickCount(std::clamp(static_cast<int>(dataArea().width() / 40), 4, 11));
    axis->applyNiceNumbers();
    axis->setTickInterval(axis->max() / (axis->tickCount() - 1));
    axis->setTickType(QValueAxis::TicksDynamic);
    return axis;
}

QAbstractAxis* BarFigure::nameAxis() const {
    auto* axis = labelAxis(m_style.font, m_style.ink);
    const double width = dataArea().left() - m_rowsArea.left() - columnGap;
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

QAbstractAxis* BarFigure::noteAxis() const {
    auto* axis = labelAxis(m_style.smallFont, m_style.muted);
    const auto bars = static_cast<double>(m_source.rows.front().bars.size());

    const double width = m_rowsArea.right() - dataArea().right() - columnGap;
    const double line = labelHeight(m_style.smallFont) * m_shownRows / m_rowsArea.height();
    for (int category = 0; category < m_shownRows; ++category) {
        const auto& notes = rowAt(category).notes;
        const auto count = static_cast<double>(notes.size());
        const double step = std::max(bars / (bars + 1) / count, line);
        double place = middleOf(category) - step * (count - 1) / 2;
        for (auto note = notes.rbegin(); note != notes.rend(); ++note, place += step) {
            addLabel(*axis, fitNote(*note, m_style.smallFont, width), place);
        }
    }
    return axis;
}

const BarRow& BarFigure::rowAt(int category) const {
    return m_source.rows.at(m_scroll->value() + m_shownRows - 1 - category);
}

double BarFigure::middleOf(int category) const {
    const auto bars = static_cast<double>(m_source.rows.front().bars.size());
    return category - (bars > 1 ? 0.5 / (bars + 1) : 0);
}

QRectF BarFigure::bandOf(int category) const {
    const double height = m_rowsArea.height() / m_shownRows;
    return {m_rowsArea.left(), m_rowsArea.bottom() - height * (category + 1), m_rowsArea.width(),
            height};
}

QPicture BarFigure::record() {
    QPicture picture;
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    m_view->scene()->render(&painter, m_backdrop->rect(), m_backdrop->rect());
    painter.end();
    return picture;
}

std::optional<Target> BarFigure::targetAt(QPointF point) const {
    for (int category = 0; category < m_shownRows; ++category) {
        if (const auto band = bandOf(category); band.contains(point)) {
            const auto& row = rowAt(category);
            const auto count = static_cast<double>(row.bars.size());
            const double slot = (point.y() - band.top()) / band.height() * (count + 1) - 0.5;
            const auto& bar = row.bars[static_cast<std::size_t>(std::clamp(slot, 0.0, count - 1))];
            const bool detailed = m_hovered != nullptr && !m_hovered->tooltip.empty();
            return Target{band, false, row.item,
                          bar.tooltip + (detailed ? "\n\n" + m_hovered->tooltip : "")};
        }
    }
    return std::nullopt;
}

std::optional<Target> BarFigure::targetOf(std::size_t item) const {
    for (int category = 0; category < m_shownRows; ++category) {
        if (const auto& row = rowAt(category); row.item == item) {
            return Target{bandOf(category), false, item, row.bars.back().tooltip};
        }
    }
    return std::nullopt;
}

void BarFigure::setSelected(const std::vector<bool>& selected) {
    m_selected = selected;
    m_backdrop->update();
}

std::optional<Viewport> BarFigure::zoom() const {
    const double top = m_scroll->value();
    return m_magnification == 1 && top == 0
               ? std::nullopt
               : std::optional(Viewport{m_low / m_magnification, m_high / m_magnification,
                                        top + m_shownRows, top});
}

void BarFigure::setZoom(const std::optional<Viewport>& zoom) {
    m_magnification =
        zoom ? std::clamp((m_high - m_low) / (zoom->right - zoom->left), 1.0, mostMagnification)
             : 1;
    const QSignalBlocker quiet(m_scroll);
    m_scroll->setValue(
        zoom ? static_cast<int>(std::clamp<double>(zoom->top, 0, m_scroll->maximum())) : 0);
    fill();
}

void BarFigure::zoomAbout(QPointF /*point*/, double factor) {
    m_magnification = m_magnification * factor < 1.001
                          ? 1
                          : std::min(m_magnification * factor, mostMagnification);
    fill();
}

void BarFigure::pan(QPoint steps) {
    m_scroll->setValue(m_scroll->value() + steps.y());
}

void BarFigure::scrollTo(std::size_t item) {
    const int row = static_cast<int>(item);
    m_scroll->setValue(std::clamp(m_scroll->value(), row + 1 - m_shownRows, row));
}

} // namespace rafter
