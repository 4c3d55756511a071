#include "ui/charts/bubbles/BubblePlottable.h"

#include "ui/charts/bubbles/LabelPlacer.h"
#include "ui/look/ChartColours.h"

#include <algorithm>
#include <span>

namespace rafter {
namespace {

constexpr double unselectedOpacity = 0.5;
/// Ties fade with their bubbles' size, or a hundred small ones would hide the few that matter.
constexpr double faintestTie = 0.3;

QCPRange rangeOf(std::vector<double> values, bool& found, QCP::SignDomain signs) {
    // No measurement comes near these; they keep a damaged file's values from overflowing.
    const double least = signs == QCP::sdPositive ? 1e-100 : -1e100;
    std::erase_if(values, [least](double value) { return !(value > least && value < 1e100); });
    found = !values.empty();
    return found ? QCPRange(std::ranges::min(values), std::ranges::max(values)) : QCPRange();
}

/// A margin has no x axis, so an item's bubbles move right together until they cover others least.
void spread(std::span<PlacedBubble> own, std::span<const PlacedBubble> others,
            double largestRadius) {
    const auto& pane = own.front().pane;
    const double first = pane.left() + std::min(largestRadius + 4, pane.width() / 2);
    const double radius = std::max(own.front().disc.radius, own.back().disc.radius);
    const double last = std::min(pane.right() - radius - 2, first + 2.5 * largestRadius);
    std::pair best(std::numeric_limits<double>::infinity(), first);
    for (int step = 0; first + 3 * step <= last && best.first > 0; ++step) {
        const double x = first + 3 * step;
        double overlap = 0;
        for (const auto& placed : own) {
            for (const auto& other : others) {
                const double reach = placed.disc.radius + other.disc.radius + 1;
                const double dy = placed.disc.centre.y() - other.disc.centre.y();
                overlap += std::abs(dy) < reach
                               ? std::max(reach - std::hypot(x - other.disc.centre.x(), dy), 0.0)
                               : 0;
            }
        }
        best = std::min(best, {overlap, x});
    }
    for (auto& placed : own) {
        placed.disc.centre.setX(best.second);
    }
}

} // namespace

BubblePlottable::BubblePlottable(QCPAxis* x, QCPAxis* y, std::vector<const Bubble*> bubbles,
                                 const ChartStyle& style)
    : QCPAbstractPlottable(x, y), m_bubbles(std::move(bubbles)), m_style(style) {
    setSelectable(QCP::stMultipleDataRanges);
}

void BubblePlottable::place(const BubbleSizes& sizes) {
    const auto pane = frameOf(*keyAxis()->axisRect());
    m_placed.clear();
    for (const auto* bubble : m_bubbles) {
        m_placed.push_back(
            {bubble,
             pane,
             {coordsToPixels(bubble->at.x(), bubble->at.y()), sizes.radius(*bubble)}});
    }
    for (auto first = m_placed.begin(); first != m_placed.end() && first->bubble->margin;) {
        const auto end = std::find_if(first, m_placed.end(), [&](const PlacedBubble& placed) {
            return placed.bubble->item != first->bubble->item;
        });
        spread({first, end}, {m_placed.begin(), first}, sizes.largestRadius());
        first = end;
    }
    for (auto& placed : m_placed) {
        const auto& [centre, radius] = placed.disc;
        placed.visible = known(centre.x() + centre.y()) && pane.contains(placed.disc.box());
        if (placed.visible && placed.bubble->roofY && !placed.bubble->baseline) {
            const double roof = valueAxis()->coordToPixel(*placed.bubble->roofY);
            if (roof < centre.y() - radius) {
                placed.tie = clipLine({centre.x(), centre.y() - radius, centre.x(), roof}, pane);
                placed.tieReachesRoof = roof >= pane.top();
            }
        }
    }
}

bool BubblePlottable::isSelected(std::size_t item) const {
    const int index = static_cast<int>(item);
    return mSelection.contains(QCPDataSelection({index, index + 1}));
}

double BubblePlottable::opacityOf(std::size_t item) const {
    return !selected() || isSelected(item) ? 1 : unselectedOpacity;
}

double BubblePlottable::selectTest(const QPointF& point, bool /*onlySelectable*/,
                                   QVariant* details) const {
    // The smallest lies on top.
    const PlacedBubble* hit = nullptr;
    for (const auto& placed : m_placed) {
        if (placed.visible &&
            QLineF(point, placed.disc.centre).length() <= placed.disc.radius + 2 &&
            (hit == nullptr || placed.disc.radius <= hit->disc.radius)) {
            hit = &placed;
        }
    }
    if (hit != nullptr && details != nullptr) {
        const int index = static_cast<int>(hit - m_placed.data());
        details->setValue(QCPDataSelection({index, index + 1}));
    }
    return hit != nullptr ? 0 : -1;
}

QCPRange BubblePlottable::getKeyRange(bool& found, QCP::SignDomain signs) const {
    std::vector<double> values(m_bubbles.size());
    std::ranges::transform(m_bubbles, values.begin(),
                           [](const Bubble* bubble) { return bubble->at.x(); });
    return rangeOf(std::move(values), found, signs);
}

QCPRange BubblePlottable::getValueRange(bool& found, QCP::SignDomain signs,
                                        const QCPRange& /*keys*/) const {
    std::vector<double> values;
    for (const auto* bubble : m_bubbles) {
        values.insert(values.end(), {bubble->at.y(), bubble->roofY.value_or(missing)});
    }
    return rangeOf(std::move(values), found, signs);
}

void BubblePlottable::draw(QCPPainter* painter) {
    auto shown = m_placed;
    std::erase_if(shown, [](const PlacedBubble& placed) { return !placed.visible; });
    std::ranges::stable_sort(shown, {}, [this](const PlacedBubble& placed) {
        return std::pair(isSelected(placed.bubble->item), -placed.disc.radius);
    });
    for (const auto& placed : shown) {
        if (const auto& bubble = *placed.bubble; placed.tie) {
            const double weight = std::clamp(placed.disc.radius / 10, faintestTie, 1.0);
            painter->setOpacity(isSelected(bubble.item) ? 1 : opacityOf(bubble.item) * weight);
            drawTie(*painter, *placed.tie, m_style.orInk(bubble.roofColour), placed.tieReachesRoof);
        }
    }
    for (const auto& placed : shown) {
        const auto& bubble = *placed.bubble;
        painter->setOpacity(opacityOf(bubble.item));
        if (bubble.baseline) {
            drawRing(*painter, placed.disc, blend(m_style.ink, bubble.colour, 0.25),
                     bubble.estimated);
        } else {
            drawDot(*painter, placed.disc, bubble.colour, m_style, bubble.estimated);
        }
        if (isSelected(bubble.item)) {
            drawRing(*painter, {placed.disc.centre, placed.disc.radius + 2}, m_style.accent);
        }
    }
}

} // namespace rafter
