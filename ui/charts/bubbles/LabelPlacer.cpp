#include "ui/charts/bubbles/LabelPlacer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace rafter {
namespace {

// Costs are in pixels of distance from the disc.
constexpr std::array gaps{2.0, 12.0, 22.0, 34.0, 50.0, 70.0, 95.0, 120.0};
constexpr int directions = 24;
constexpr double crossedDiscCost = 30;
/// A leader out of a dense cluster crosses many whichever way it goes.
constexpr int mostCountedDiscs = 3;
constexpr double nearDiscCost = 25;
/// Labels that lie line upon line read as one paragraph.
constexpr double nearLabelCost = 50;
constexpr double airPixels = 6;
/// Without a leader, a label this near another disc could be taken for that one's.
constexpr double ambiguousPixels = 10;

bool touches(const QRectF& box, const Disc& disc, double margin = 0) {
    const double dx = disc.centre.x() - std::clamp(disc.centre.x(), box.left(), box.right());
    const double dy = disc.centre.y() - std::clamp(disc.centre.y(), box.top(), box.bottom());
    return dx * dx + dy * dy < (disc.radius + margin) * (disc.radius + margin);
}

bool touches(const QLineF& line, const Disc& disc) {
    const auto step = line.p2() - line.p1();
    const double along =
        QPointF::dotProduct(disc.centre - line.p1(), step) / QPointF::dotProduct(step, step);
    const auto away = disc.centre - line.pointAt(std::clamp(along, 0.0, 1.0));
    return QPointF::dotProduct(away, away) < disc.radius * disc.radius;
}

LabelPlacer::Place candidate(QSizeF size, const Disc& disc, QPointF direction, double gap) {
    const auto anchor = disc.centre + direction * (disc.radius + gap);
    // The anchor lies on the box's edge, at the side that faces the disc.
    const double reach = std::max(std::abs(direction.x()) * 2, std::abs(direction.y()));
    const QPointF side(std::clamp(direction.x() * 4, -1.0, 1.0), direction.y() / reach);
    QRectF box({}, size);
    box.moveCenter(anchor + QPointF(side.x() * size.width(), side.y() * size.height()) / 2);
    return {box, gap > gaps.front()
                     ? std::optional(QLineF(disc.centre + direction * disc.radius, anchor))
                     : std::nullopt};
}

} // namespace

std::optional<QLineF> clipLine(const QLineF& line, const QRectF& box) {
    double enter = 0;
    double leave = 1;
    const auto within = [&](double start, double step, double low, double high) {
        if (step == 0) {
            return start >= low && start <= high;
        }
        const double first = (low - start) / step;
        const double second = (high - start) / step;
        enter = std::max(enter, std::min(first, second));
        leave = std::min(leave, std::max(first, second));
        return std::isfinite(first) && enter <= leave;
    };
    if (within(line.x1(), line.dx(), box.left(), box.right()) &&
        within(line.y1(), line.dy(), box.top(), box.bottom())) {
        return QLineF(line.pointAt(enter), line.pointAt(leave));
    }
    return std::nullopt;
}

std::optional<double> LabelPlacer::costOf(const QRectF& box) const {
    const auto spaced = box.adjusted(-2, 0, 2, 0);
    if (std::ranges::any_of(m_boxes,
                            [&](const QRectF& other) { return other.intersects(spaced); }) ||
        std::ranges::any_of(m_discs, [&](const Disc& disc) { return touches(box, disc); }) ||
        std::ranges::any_of(m_leaders,
                            [&](const QLineF& line) { return clipLine(line, box).has_value(); })) {
        return std::nullopt;
    }
    double cost = 0;
    for (const auto& soft : m_lines) {
        cost += clipLine(soft.line, box) ? soft.detourPixels : 0;
    }
    return cost;
}

std::optional<double> LabelPlacer::costOf(const Place& place, const Disc& own) const {
    auto cost = costOf(place.box);
    if (!cost) {
        return cost;
    }
    int crossed = 0;
    bool near = false;
    for (const auto& disc : m_discs) {
        // A disc around the same spot, such as an unchanged baseline, misleads nobody.
        if ((disc.centre - own.centre).manhattanLength() < 2) {
            continue;
        }
        if (touches(place.box, disc, ambiguousPixels)) {
            if (!place.leader) {
                return std::nullopt;
            }
            near = true;
        }
        crossed += place.leader && touches(*place.leader, disc) ? 1 : 0;
    }
    *cost += std::min(crossed, mostCountedDiscs) * crossedDiscCost + (near ? nearDiscCost : 0);
    const auto air = place.box.adjusted(-airPixels, -airPixels, airPixels, airPixels);
    if (std::ranges::any_of(m_boxes, [&](const QRectF& box) { return box.intersects(air); })) {
        *cost += nearLabelCost;
    }
    const auto crossesBox = [&](const QRectF& box) {
        return clipLine(*place.leader, box).has_value();
    };
    const auto crossesLeader = [&](const QLineF& other) {
        return place.leader->intersects(other) == QLineF::BoundedIntersection;
    };
    if (place.leader && (std::ranges::any_of(m_boxes, crossesBox) ||
                         std::ranges::any_of(m_leaders, crossesLeader))) {
        return std::nullopt;
    }
    return cost;
}

std::optional<LabelPlacer::Place> LabelPlacer::place(QSizeF size, const Disc& disc,
                                                     const QRectF& bounds, double mostPixels) {
    std::optional<Place> best;
    double bestCost = mostPixels;
    for (const double gap : gaps) {
        for (int step = 0; step < directions; ++step) {
            const double angle = 2 * std::numbers::pi * step / directions;
            const QPointF direction(std::cos(angle), std::sin(angle));
            // To the right reads best. An upright leader would look like a tie to a roof.
            const double upright = std::pow(direction.y(), 24) * (gap > gaps.front() ? 80 : 3);
            const double distance = gap + (1 - direction.x()) + std::abs(direction.y()) + upright;
            auto tried = candidate(size, disc, direction, gap);
            // Above or below its disc, a label can slide away from the frame.
            if (std::abs(direction.y()) > 0.8) {
                tried.box.moveLeft(std::max(
                    std::min(tried.box.left(), bounds.right() - size.width()), bounds.left()));
            }
            if (distance >= bestCost || !bounds.contains(tried.box) ||
                (tried.leader && !bounds.contains(tried.leader->p2()))) {
                continue;
            }
            if (const auto cost = costOf(tried, disc); cost && distance + *cost < bestCost) {
                best = tried;
                bestCost = distance + *cost;
            }
        }
    }
    if (best) {
        m_boxes.push_back(best->box);
        if (best->leader) {
            m_leaders.push_back(*best->leader);
        }
    }
    return best;
}

} // namespace rafter
