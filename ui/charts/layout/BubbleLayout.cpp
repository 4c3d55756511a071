#include "ui/charts/layout/BubbleLayout.h"

#include "model/base/Units.h"
#include "ui/charts/layout/BubbleLabels.h"

#include <algorithm>
#include <numbers>
#include <span>

namespace rafter {
namespace {

constexpr double smallestRadius = 3;
/// The legend's sample is no larger than this.
constexpr double legendRadius = 7;
/// In a crowd, bubbles shrink until together they cover no more of the figure than this.
constexpr double mostCoverage = 0.04;

QPointF pixelOf(const Pane& pane, QPointF at) {
    return {pane.x.scale.pixel(at.x()), pane.y.scale.pixel(at.y())};
}

PlacedGuide placeGuide(const Guide& guide, const Pane& pane) {
    using Extend = Guide::Extend;
    PlacedGuide placed{&guide};
    for (std::size_t index = 1; index < guide.points.size(); ++index) {
        const QLineF line(pixelOf(pane, guide.points[index - 1]),
                          pixelOf(pane, guide.points[index]));
        const double beyond = (QLineF(line.p1(), pane.area.center()).length() + pane.area.width() +
                               pane.area.height()) /
                              line.length();
        const bool both = guide.extend == Extend::Both;
        const bool back = index == 1 && (both || guide.extend == Extend::Backward);
        const bool on =
            index + 1 == guide.points.size() && (both || guide.extend == Extend::Forward);
        const QLineF extended(line.pointAt(back ? -beyond : 0), line.pointAt(on ? 1 + beyond : 1));
        if (const auto clipped = clipLine(extended, pane.area)) {
            placed.lines.push_back(*clipped);
        }
    }
    return placed;
}

double overlapOf(const Disc& disc, const std::vector<PlacedBubble>& placed) {
    double overlap = 0;
    for (const auto& other : placed) {
        const double reach = disc.radius + other.disc.radius + 1;
        if (other.visible && std::abs(other.disc.centre.y() - disc.centre.y()) < reach) {
            overlap += std::max(reach - QLineF(disc.centre, other.disc.centre).length(), 0.0);
        }
    }
    return overlap;
}

/// A margin has no x axis, so an item's bubbles move right together until they cover others least.
double roomInMargin(std::vector<Disc> discs, const QRectF& area, double largestRadius,
                    const std::vector<PlacedBubble>& placed) {
    const double radius = std::ranges::max(discs, {}, &Disc::radius).radius;
    const double first = area.left() + std::min(largestRadius + 4, area.width() / 2);
    const double last = std::min(area.right() - radius - 2, first + 2.5 * largestRadius);
    double best = first;
    double leastOverlap = std::numeric_limits<double>::infinity();
    for (int step = 0; first + 3 * step <= last && leastOverlap > 0; ++step) {
        double overlap = 0;
        for (auto& disc : discs) {
            disc.centre.setX(first + 3 * step);
            overlap += overlapOf(disc, placed);
        }
        if (overlap < leastOverlap) {
            leastOverlap = overlap;
            best = first + 3 * step;
        }
    }
    return best;
}

void addTie(PlacedBubble& placed, const Pane& pane) {
    const auto& centre = placed.disc.centre;
    const double roof = pane.y.scale.pixel(*placed.bubble->roofY);
    if (const double edge = centre.y() - placed.disc.radius; roof < edge) {
        placed.tie = clipLine({centre.x(), edge, centre.x(), roof}, pane.area);
        placed.tieReachesRoof = roof >= pane.area.top();
    }
}

/// `bubbles` are those of one item in one pane.
void addBubbles(std::span<const Bubble> bubbles, const BubbleSizes& sizes, BubbleLayout& layout) {
    const auto pane = std::ranges::find(layout.panes, bubbles.front().margin, &Pane::margin);
    std::vector<Disc> discs;
    for (const auto& bubble : bubbles) {
        discs.push_back({pixelOf(*pane, bubble.at), sizes.radius(bubble.durationNs)});
    }
    if (pane->margin) {
        const double x = roomInMargin(discs, pane->area, sizes.largestRadius(), layout.bubbles);
        for (auto& disc : discs) {
            disc.centre.setX(x);
        }
    }
    for (std::size_t index = 0; index < bubbles.size(); ++index) {
        const auto& disc = discs[index];
        PlacedBubble placed{
            &bubbles[index], static_cast<std::size_t>(pane - layout.panes.begin()), disc,
            known(disc.centre.x() + disc.centre.y()) && pane->area.contains(disc.box())};
        if (placed.visible && placed.bubble->roofY && !placed.bubble->baseline) {
            addTie(placed, *pane);
        }
        layout.bubbles.push_back(placed);
    }
}

/// Bowed towards the middle of `bounds`, so that arrows along one line can be told apart.
std::vector<QLineF> arrowBetween(const Disc& from, const Disc& to, const QRectF& bounds) {
    constexpr int pieces = 16;
    const QLineF line(from.centre, to.centre);
    const double length = line.length();
    auto bow = QPointF(line.dy(), -line.dx()) * std::min(0.1, 36 / length);
    if (QPointF::dotProduct(bow, bounds.center() - line.center()) < 0) {
        bow = -bow;
    }
    const double start = length > from.radius + to.radius + 10 ? from.radius / length : 0;
    const auto at = [&](int piece) {
        const double along =
            std::lerp(start, 1 - (to.radius + 1) / length, static_cast<double>(piece) / pieces);
        return line.pointAt(along) + bow * 4 * along * (1 - along);
    };
    std::vector<QLineF> lines;
    for (int piece = 0; piece < pieces; ++piece) {
        if (const auto clipped = clipLine({at(piece), at(piece + 1)}, bounds)) {
            lines.push_back(*clipped);
        }
    }
    return lines;
}

void addArrows(BubbleLayout& layout) {
    for (std::size_t index = 1; index < layout.bubbles.size(); ++index) {
        const auto& from = layout.bubbles[index - 1];
        const auto& to = layout.bubbles[index];
        const bool showable =
            from.pane == to.pane ? from.visible || to.visible : from.visible && to.visible;
        const bool moved = QLineF(from.disc.centre, to.disc.centre).length() > to.disc.radius + 7;
        if (from.bubble->item == to.bubble->item && showable && moved) {
            const auto bounds = layout.panes[from.pane].area | layout.panes[to.pane].area;
            layout.arrows.push_back({to.bubble->item, arrowBetween(from.disc, to.disc, bounds)});
        }
    }
}

} // namespace

BubbleSizes::BubbleSizes(const BubblePlot& plot, QSizeF figure)
    : m_largestRadius(std::clamp(std::sqrt(figure.width() * figure.height()) / 35, 9.0, 24.0)) {
    double totalNs = 0;
    for (const auto& bubble : plot.bubbles) {
        m_longestNs = std::max(m_longestNs, bubble.durationNs.value_or(0));
        totalNs += bubble.durationNs.value_or(0);
    }
    const double largestArea =
        mostCoverage * figure.width() * figure.height() * m_longestNs / totalNs;
    m_largestRadius = std::fmax(
        std::fmin(m_largestRadius, std::sqrt(largestArea / std::numbers::pi)), legendRadius);
}

double BubbleSizes::radius(std::optional<double> durationNs) const {
    if (m_longestNs <= 0) {
        return 2 * smallestRadius;
    }
    const double share = std::max(durationNs.value_or(0), 0.0) / m_longestNs;
    return std::max(m_largestRadius * std::sqrt(share), smallestRadius);
}

std::optional<LegendEntry> BubbleSizes::legendEntry() const {
    if (m_longestNs <= 0) {
        return std::nullopt;
    }
    const double mostNs = m_longestNs * std::pow(legendRadius / m_largestRadius, 2);
    const double decade = std::pow(10, std::floor(std::log10(mostNs)));
    const double sampleNs = decade * (mostNs >= 5 * decade ? 5 : mostNs >= 2 * decade ? 2 : 1);
    return LegendEntry{.mark = LegendEntry::Mark::Size,
                       .label = formatQuantity(sampleNs, Unit::Nanoseconds) + " (area = time)",
                       .radius = radius(sampleNs)};
}

BubbleLayout layOutBubbles(const ChartData& data, const QRectF& bounds, const ChartStyle& style,
                           const PlotView& view, const BubbleSizes& sizes) {
    const auto& plot = std::get<BubblePlot>(data.plot);
    auto panes = layOutPanes(plot, bounds, style, view.zoom, sizes.largestRadius());
    BubbleLayout layout{{panes.list.front().area, view.zoom.value_or(panes.whole), panes.whole},
                        std::move(panes.list)};
    for (const auto& guide : plot.guides) {
        layout.guides.push_back(placeGuide(guide, layout.panes.front()));
    }
    for (std::size_t index = 1; index < layout.panes.size(); ++index) {
        const auto& pane = layout.panes[index];
        for (const auto& roof : plot.margins[*pane.margin].roofs) {
            const double y = pane.y.scale.pixel(roof.points.front().y());
            layout.guides.push_back({&roof, index, {{pane.area.left(), y, pane.area.right(), y}}});
        }
    }
    for (auto first = plot.bubbles.begin(); first != plot.bubbles.end();) {
        const auto end = std::find_if(first, plot.bubbles.end(), [&](const Bubble& bubble) {
            return bubble.item != first->item || bubble.margin != first->margin;
        });
        addBubbles({std::exchange(first, end), end}, sizes, layout);
    }
    addArrows(layout);
    std::erase_if(layout.bubbles, [](const PlacedBubble& placed) { return !placed.visible; });
    layout.labels = placeLabels(data, layout, style, view);
    std::ranges::stable_sort(layout.bubbles, std::greater{},
                             [](const PlacedBubble& placed) { return placed.disc.radius; });
    for (const auto& placed : layout.bubbles) {
        const Disc reach{placed.disc.centre, placed.disc.radius + 2};
        layout.frame.targets.push_back(
            {reach.box(), true, placed.bubble->item, placed.bubble->tooltip});
    }
    return layout;
}

} // namespace rafter
