#include "ui/charts/bubbles/BubbleFigure.h"

#include "ui/charts/bubbles/BubbleLabels.h"
#include "ui/charts/bubbles/BubblePlottable.h"
#include "ui/charts/bubbles/LabelPlacer.h"
#include "ui/charts/bubbles/PlotAxes.h"
#include "ui/look/ChartColours.h"

#include <algorithm>

namespace rafter {
namespace {

constexpr int paneGap = 8;
constexpr double panShare = 0.1;

/// A framed part of the chart: the plot itself, or a margin to its right.
struct Pane {
    const Margin* margin = nullptr;
    QCPAxis* x = nullptr;
    QCPAxis* y = nullptr;
    BubblePlottable* bubbles = nullptr;
};

void layOut(QCPLayoutElement& element) {
    for (const auto phase : {QCPLayoutElement::upPreparation, QCPLayoutElement::upMargins,
                             QCPLayoutElement::upLayout}) {
        element.update(phase);
    }
}

void pin(QCPItemPosition* position, QPointF pixel) {
    position->setType(QCPItemPosition::ptAbsolute);
    position->setCoords(pixel);
}

Target targetFor(const PlacedBubble& placed) {
    return {Disc{placed.disc.centre, placed.disc.radius + 2}.box(), true, placed.bubble->item,
            placed.bubble->tooltip};
}

class BubbleFigure : public QCustomPlot, public Figure {
public:
    BubbleFigure(const ChartData& data, ChartStyle style)
        : m_data(data), m_source(std::get<BubblePlot>(data.plot)), m_style(std::move(style)) {
        plotLayout()->clear();
        plotLayout()->setColumnSpacing(paneGap);
        setLocale(QLocale::c());
        setBackground(QBrush(m_style.ground));
        setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
        // A cached label is drawn on a clear ground, which blurs it.
        setPlottingHint(QCP::phCacheLabels, false);
        addLayer("guides", layer("main"), QCustomPlot::limBelow);

        addPane(std::nullopt);
        for (std::size_t margin = 0; margin < m_source.margins.size(); ++margin) {
            addPane(margin);
        }
        auto* alignment = new QCPMarginGroup(this);
        for (const auto& pane : m_panes) {
            pane.x->axisRect()->setMarginGroup(QCP::msTop | QCP::msBottom, alignment);
        }
        addColourScale();
        connect(this, &QCustomPlot::beforeReplot, [this] { keepInside(); });
        connect(this, &QCustomPlot::afterLayout, [this] { placeMarks(); });
        connect(this, &QCustomPlot::afterReplot, [this] { m_zoomed(); });
    }

    const PlacedMarks& marks() const { return m_marks; }

    QWidget& widget() override { return *this; }

    void arrange(QSize size) override {
        const auto kept = zoom();
        m_whole.reset();
        m_sizes = BubbleSizes(m_source, size);
        auto legend = m_data.legend;
        if (const auto entry = m_sizes.legendEntry()) {
            legend.push_back(*entry);
        }
        m_lettering = Lettering(m_data, legend, m_style, size);
        if (m_colourScale != nullptr) {
            m_colourScale->setOuterRect(m_lettering.colourScaleBox().toRect().translated(0, 1));
            layOut(*m_colourScale);
        }
        const auto area = m_lettering.plotArea();
        resize(size);
        setViewport({{}, size});
        setBufferDevicePixelRatio(devicePixelRatioF());
        plotLayout()->setAutoMargins(QCP::msNone);
        plotLayout()->setMargins({area.left(), area.top() + 3, size.width() - area.right() + 2,
                                  size.height() - area.bottom()});
        const int width =
            m_panes.size() > 2
                ? std::clamp(area.width() * 2 / 7 / static_cast<int>(m_panes.size() - 1), 44, 190)
                : std::clamp(area.width() / 5, std::min(area.width() / 4, 96), 190);
        for (const auto& pane : std::span(m_panes).subspan(1)) {
            pane.x->axisRect()->setMinimumSize(width, 0);
            pane.x->axisRect()->setMaximumSize(width, QWIDGETSIZE_MAX);
            const auto title = QString::fromStdString(pane.margin->title);
            pane.x->setLabel(textWidth(m_style.smallFont, title) <= width + paneGap
                                 ? title
                                 : title.section(' ', 0, -2) + '\n' + title.section(' ', -1));
        }
        // An axis's labels and its length depend on each other.
        for (int round = 0; round < 3; ++round) {
            layOut(*plotLayout());
            fitAxes();
        }
        const auto x = placesOf(*m_panes.front().x);
        const auto y = placesOf(*m_panes.front().y);
        m_whole = {x.lower, x.upper, y.lower, y.upper};
        setZoom(kept);
    }

    QPicture record() override {
        // The marks are in place, and toPainter() lays out again.
        const QSignalBlocker quiet(this);
        QPicture picture;
        QCPPainter painter(&picture);
        painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
        setAntialiasedElements(QCP::aeAll);
        toPainter(&painter);
        m_lettering.draw(painter);
        painter.end();
        return picture;
    }

    QRectF dataArea() const override { return frameOf(*m_panes.front().x->axisRect()); }

    std::optional<Target> targetAt(QPointF point) const override {
        int index = 0;
        const auto* hit = plottableAt(point, false, &index);
        const auto pane = std::ranges::find(m_panes, hit, &Pane::bubbles);
        return pane == m_panes.end() ? std::nullopt
                                     : std::optional(targetFor(pane->bubbles->placed().at(index)));
    }

    std::optional<Target> targetOf(std::size_t item) const override {
        const auto found = std::find_if(
            m_marks.bubbles.rbegin(), m_marks.bubbles.rend(),
            [item](const PlacedBubble& placed) { return placed.bubble->item == item; });
        return found == m_marks.bubbles.rend() ? std::nullopt : std::optional(targetFor(*found));
    }

    void setSelected(const std::vector<bool>& selected) override {
        m_selected = selected;
        QCPDataSelection selection;
        for (int item = 0; item < std::ssize(selected); ++item) {
            if (selected[item]) {
                selection.addDataRange({item, item + 1}, false);
            }
        }
        selection.simplify();
        for (const auto& pane : m_panes) {
            pane.bubbles->setSelection(selection);
        }
        refresh();
    }

    std::optional<Viewport> zoom() const override {
        const auto x = placesOf(*m_panes.front().x);
        const auto y = placesOf(*m_panes.front().y);
        const bool whole = !m_whole || (x.size() > 0.999 * (m_whole->right - m_whole->left) &&
                                        y.size() > 0.999 * (m_whole->top - m_whole->bottom));
        return whole ? std::nullopt : std::optional(Viewport{x.lower, x.upper, y.lower, y.upper});
    }

    void setZoom(const std::optional<Viewport>& zoom) override {
        const auto shown = zoom.value_or(m_whole.value());
        setPlaces(*m_panes.front().x, {shown.left, shown.right});
        setPlaces(*m_panes.front().y, {shown.bottom, shown.top});
        refresh();
    }

    void zoomAbout(QPointF point, double factor) override {
        const auto& main = m_panes.front();
        main.x->scaleRange(1 / factor, main.x->pixelToCoord(point.x()));
        main.y->scaleRange(1 / factor, main.y->pixelToCoord(point.y()));
        refresh();
    }

    void pan(QPoint steps) override {
        const auto move = [](QCPAxis& axis, int count) {
            setPlaces(axis, placesOf(axis) + placesOf(axis).size() * panShare * count);
        };
        move(*m_panes.front().x, steps.x());
        move(*m_panes.front().y, -steps.y());
        refresh();
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { replot(); }

    void paintEvent(QPaintEvent* event) override {
        QCustomPlot::paintEvent(event);
        QPainter painter(this);
        m_lettering.draw(painter);
    }

private:
    void addPane(std::optional<std::size_t> index) {
        std::vector<const Bubble*> bubbles;
        for (const auto& bubble : m_source.bubbles) {
            if (bubble.margin == index) {
                bubbles.push_back(&bubble);
            }
        }
        if (index && bubbles.empty()) {
            return;
        }
        auto* rect = new QCPAxisRect(this);
        plotLayout()->addElement(0, static_cast<int>(m_panes.size()), rect);
        styleFrame(*rect, m_style);
        Pane pane{index ? &m_source.margins[*index] : nullptr, rect->axis(QCPAxis::atBottom),
                  rect->axis(index ? QCPAxis::atRight : QCPAxis::atLeft)};
        const bool ownY = !pane.margin || pane.margin->y;
        showScale(*pane.y, pane.margin && ownY ? *pane.margin->y : m_source.y);
        if (!ownY) {
            pane.y->setTicker(m_panes.front().y->ticker());
            pane.y->setTicks(false);
        }
        if (pane.margin) {
            pane.x->setLabelFont(m_style.smallFont);
            rect->setRangeDrag({});
            rect->setRangeZoom({});
        } else {
            showScale(*pane.x, m_source.x);
            rect->setRangeZoomFactor(1 / zoomStep);
        }
        pane.bubbles = new BubblePlottable(pane.x, ownY ? pane.y : m_panes.front().y,
                                           std::move(bubbles), m_style);
        m_panes.push_back(pane);
    }

    void addColourScale() {
        if (std::ranges::count(m_data.legend, LegendEntry::Mark::OccupancyRamp,
                               &LegendEntry::mark) == 0) {
            return;
        }
        QCPColorGradient gradient;
        for (int pct = 0; pct <= 100; pct += 10) {
            gradient.setColorStopAt(pct / 100.0, occupancyColour(pct));
        }
        m_colourScale = new QCPColorScale(this);
        m_colourScale->setType(QCPAxis::atBottom);
        m_colourScale->setGradient(gradient);
        m_colourScale->setRangeDrag(false);
        m_colourScale->setRangeZoom(false);
        m_colourScale->setMinimumMargins({});
        styleFrame(*m_colourScale->axis()->axisRect(), m_style);
    }

    /// A hidden figure is painted when it is shown or recorded.
    void refresh() {
        if (isVisible()) {
            replot();
        } else {
            keepInside();
            updateLayout();
            m_zoomed();
        }
    }

    void fitAxes() {
        const auto fit = [this](QCPAxis& axis, const Axis& source) {
            cover(axis, source.reaches, m_sizes.largestRadius() + 4);
            fitLabels(axis, source);
        };
        fit(*m_panes.front().x, m_source.x);
        fit(*m_panes.front().y, m_source.y);
        for (const auto& pane : m_panes) {
            if (pane.margin && pane.margin->y) {
                fit(*pane.y, *pane.margin->y);
            }
        }
        // Two margins with the same axis show it once.
        for (std::size_t index = 2; index < m_panes.size(); ++index) {
            auto& left = *m_panes[index - 1].y;
            auto& right = *m_panes[index].y;
            if (!left.label().isEmpty() && left.label() == right.label()) {
                left.setRange(left.range().expanded(right.range()));
                right.setRange(left.range());
                left.setLabel({});
                left.setTickLabels(false);
            }
        }
    }

    void keepInside() {
        if (!m_whole) {
            return;
        }
        const auto keep = [](QCPAxis& axis, const Axis& source, const QCPRange& whole) {
            auto places = placesOf(axis);
            const double least = whole.size() / mostMagnification;
            places.expand({places.center() - least / 2, places.center() + least / 2});
            setPlaces(axis, places.bounded(whole.lower, whole.upper));
            fitLabels(axis, source);
        };
        const auto& main = m_panes.front();
        keep(*main.x, m_source.x, {m_whole->left, m_whole->right});
        keep(*main.y, m_source.y, {m_whole->bottom, m_whole->top});
        for (const auto& pane : m_panes) {
            if (pane.margin && !pane.margin->y) {
                pane.y->setRange(main.y->range());
            }
        }
    }

    void placeMarks() {
        clearItems();
        m_marks = {};
        if (!m_whole) {
            return;
        }
        QRectF all;
        for (const auto& pane : m_panes) {
            all |= frameOf(*pane.x->axisRect());
            for (const auto& guide : pane.margin ? pane.margin->roofs : m_source.guides) {
                placeGuide(guide, pane);
            }
            pane.bubbles->place(m_sizes);
            placeArrows(pane);
            std::ranges::copy_if(pane.bubbles->placed(), std::back_inserter(m_marks.bubbles),
                                 &PlacedBubble::visible);
        }
        std::ranges::sort(m_marks.bubbles, {}, &PlacedBubble::bubble);
        m_marks.labels = placeLabels(m_data, m_marks, all.size(), m_style.smallFont, m_selected);
        for (const auto& label : m_marks.labels) {
            addLabel(label);
        }
    }

    QColor dimmed(QColor colour, std::optional<std::size_t> item) const {
        colour.setAlphaF(
            item ? static_cast<float>(std::sqrt(m_panes.front().bubbles->opacityOf(*item))) : 1);
        return colour;
    }

    QCPItemLine& addLine(const QLineF& line, const QPen& pen) {
        auto* item = new QCPItemLine(this);
        item->setClipToAxisRect(false);
        item->setPen(pen);
        pin(item->start, line.p1());
        pin(item->end, line.p2());
        return *item;
    }

    void placeGuide(const Guide& guide, const Pane& pane) {
        PlacedGuide placed{&guide, frameOf(*pane.x->axisRect())};
        const QPen pen(dimmed(m_style.orInk(guide.colour), guide.item), guide.dashed ? 1.1 : 1.7,
                       guide.dashed ? Qt::DashLine : Qt::SolidLine, Qt::RoundCap);
        const auto pixelOf = [&](QPointF at) {
            return pane.bubbles->coordsToPixels(at.x(), at.y());
        };
        for (std::size_t index = 1; index < guide.points.size(); ++index) {
            // Qt's SVG writer cannot clip.
            if (const auto line =
                    clipLine({pixelOf(guide.points[index - 1]), pixelOf(guide.points[index])},
                             placed.pane)) {
                placed.lines.push_back(*line);
                addLine(*line, pen).setLayer("guides");
            }
        }
        m_marks.guides.push_back(std::move(placed));
    }

    void placeArrows(const Pane& pane) {
        const auto& bubbles = pane.bubbles->placed();
        for (std::size_t index = 1; index < bubbles.size(); ++index) {
            const auto& from = bubbles[index - 1];
            const auto& to = bubbles[index];
            const QLineF line(from.disc.centre, to.disc.centre);
            const double length = line.length();
            const double start =
                length > from.disc.radius + to.disc.radius + 10 ? from.disc.radius : 0;
            const auto chord = clipLine(
                {line.pointAt(start / length), line.pointAt(1 - (to.disc.radius + 1) / length)},
                to.pane);
            if (!from.bubble->baseline || from.bubble->item != to.bubble->item ||
                !(from.visible || to.visible) || length <= to.disc.radius + 7 || !chord) {
                continue;
            }
            // Bowed towards the pane's middle, so that arrows along one line can be told apart.
            auto bow = QPointF(chord->dy(), -chord->dx()) * std::min(0.1, 24 / length);
            bow *= QPointF::dotProduct(bow, to.pane.center() - line.center()) < 0 ? -1 : 1;
            m_marks.arrows.push_back({to.bubble->item, *chord, bow});
            auto* arrow = new QCPItemCurve(this);
            arrow->setClipToAxisRect(false);
            arrow->setPen(QPen(dimmed(m_style.muted, to.bubble->item), 1.2));
            arrow->setHead(to.visible ? QCPLineEnding(QCPLineEnding::esFlatArrow, 4.5, 6)
                                      : QCPLineEnding());
            pin(arrow->start, chord->p1());
            pin(arrow->startDir, chord->pointAt(1.0 / 3) + bow * 4 / 3);
            pin(arrow->endDir, chord->pointAt(2.0 / 3) + bow * 4 / 3);
            pin(arrow->end, chord->p2());
        }
    }

    void addLabel(const PlacedLabel& label) {
        if (label.leader) {
            addLine(*label.leader, QPen(dimmed(m_style.muted, label.item), 0.7));
        }
        auto backing = m_style.ground;
        backing.setAlphaF(0.85F);
        auto* text = new QCPItemText(this);
        text->setClipToAxisRect(false);
        text->setText(label.text);
        text->setFont(m_style.smallFont);
        text->setColor(dimmed(blend(m_style.ink, m_style.orInk(label.colour), 0.25), label.item));
        text->setBrush(backing);
        text->setPadding({1, -1, 1, -1});
        text->setRotation(label.degrees);
        pin(text->position, label.box.center());
    }

    const ChartData& m_data;
    const BubblePlot& m_source;
    ChartStyle m_style;
    BubbleSizes m_sizes;
    std::vector<bool> m_selected;
    std::optional<Viewport> m_whole; ///< Empty while it is being found.
    PlacedMarks m_marks;
    std::vector<Pane> m_panes; ///< The plot first.
    QCPColorScale* m_colourScale = nullptr;
};

} // namespace

std::unique_ptr<Figure> makeBubbleFigure(const ChartData& data, const ChartStyle& style) {
    return std::make_unique<BubbleFigure>(data, style);
}

const PlacedMarks& marksOf(const Figure& figure) {
    return dynamic_cast<const BubbleFigure&>(figure).marks();
}

} // namespace rafter
