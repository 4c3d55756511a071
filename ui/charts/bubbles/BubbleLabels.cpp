#include "ui/charts/bubbles/BubbleLabels.h"

#include "ui/charts/bubbles/LabelPlacer.h"

#include <algorithm>
#include <numbers>

namespace rafter {
namespace {

// How far a label goes out of its way not to cover a line, in pixels.
constexpr double guideDetour = 1000;
constexpr double headDetour = 200;
constexpr double trendDetour = 80;
constexpr double arrowDetour = 20;
constexpr double tieDetour = 12;

/// An arrow's head, and enough of its shaft to show where it comes from.
constexpr double headPixels = 9;

/// More labels than one to this many square pixels hide the chart.
constexpr double areaPerLabel = 19'000;
constexpr double narrowestLabel = 64;

/// The first half of the labels are worth a long leader; the others only one that is easy to
/// follow.
constexpr double farPixels = 190;
constexpr double nearPixels = 50;

/// Upright squares that stand in for a label lying along `spine`.
std::vector<QRectF> squaresAlong(const QLineF& spine, double height) {
    const int count = static_cast<int>(std::ceil(spine.length() / height));
    const double inset = std::min(height / 2 / spine.length(), 0.5);
    std::vector<QRectF> squares;
    for (int index = 0; index <= count; ++index) {
        const double along = std::lerp(inset, 1 - inset, static_cast<double>(index) / count);
        squares.push_back(Disc{spine.pointAt(along), height / 2}.box());
    }
    return squares;
}

/// Where a label of `size` could lie beside `line`, the best place first.
std::vector<QLineF> spinesBeside(QLineF line, QSizeF size) {
    if (line.dx() < 0 || (line.dx() == 0 && line.dy() > 0)) {
        line = {line.p2(), line.p1()};
    }
    const double length = line.length();
    const auto along = (line.p2() - line.p1()) / length;
    const QPointF above(along.y(), -along.x());
    const double offset = size.height() / 2 * (std::abs(along.x()) + std::abs(along.y())) + 1.5;
    const bool sloped = line.dx() != 0 && line.dy() != 0;
    const double slack = length - size.width() - 10;
    std::vector<QLineF> spines;
    for (const double side : {offset, -offset}) {
        for (int step = 0; step * 12 <= slack; ++step) {
            const auto start = line.p1() + along * (5 + slack - step * 12) + above * side;
            spines.emplace_back(start, start + along * size.width());
        }
        // A sloping roof ends among the flat ones, so its label is clearer in the middle.
        if (sloped && side > 0) {
            std::ranges::stable_sort(spines, {}, [&](const QLineF& spine) {
                return QLineF(spine.center(), line.center()).length();
            });
        }
    }
    return spines;
}

std::optional<PlacedLabel> placeAlong(const PlacedGuide& guide, const std::string& words,
                                      double mostCost, const QRectF& bounds, const QFont& font,
                                      LabelPlacer& placer) {
    const auto text = QString::fromStdString(words);
    const QSizeF size(textWidth(font, text) + 4, lineHeight(font));
    for (auto line = guide.lines.rbegin(); line != guide.lines.rend() && !text.isEmpty(); ++line) {
        for (const auto& spine : spinesBeside(*line, size)) {
            const auto squares = squaresAlong(spine, size.height());
            if (!std::ranges::all_of(squares, [&](const QRectF& square) {
                    return bounds.contains(square) &&
                           placer.costOf(square).value_or(missing) <= mostCost;
                })) {
                continue;
            }
            for (const auto& square : squares) {
                placer.block(square);
            }
            QRectF box({}, size);
            box.moveCenter(spine.center());
            return PlacedLabel{.text = text,
                               .box = box,
                               .degrees =
                                   std::atan2(spine.dy(), spine.dx()) * 180 / std::numbers::pi,
                               .colour = guide.guide->colour};
        }
    }
    return std::nullopt;
}

std::optional<PlacedLabel> labelGuide(const PlacedGuide& guide, const QRectF& bounds,
                                      const QFont& font, LabelPlacer& placer) {
    for (const bool whole : {true, false}) {
        const auto& words = whole ? guide.guide->label : guide.guide->shortLabel;
        if (words.empty() || guide.lines.empty()) {
            continue;
        }
        for (const double mostCost : {0.0, guideDetour - 1}) {
            if (auto label = placeAlong(guide, words, mostCost, bounds, font, placer)) {
                return label;
            }
        }
        // The line is too short or too crowded, so the label goes by its start.
        const auto text = whole ? QString::fromStdString(words)
                                : fitText(font, QString::fromStdString(words), bounds.width() - 4,
                                          Qt::ElideRight);
        if (const auto place =
                placer.place({textWidth(font, text) + 2, lineHeight(font)},
                             {guide.lines.back().p1(), 2}, bounds, whole ? 10 : farPixels)) {
            return PlacedLabel{text, place->box, 0, place->leader, {}, guide.guide->colour};
        }
    }
    return std::nullopt;
}

LabelPlacer obstaclesOf(const PlacedMarks& marks) {
    LabelPlacer placer;
    for (const auto& placed : marks.bubbles) {
        placer.block(placed.disc);
        if (placed.tie) {
            placer.avoid(*placed.tie, tieDetour);
        }
    }
    for (const auto& guide : marks.guides) {
        for (const auto& line : guide.lines) {
            placer.avoid(line, guide.guide->item ? trendDetour : guideDetour);
        }
    }
    for (const auto& [item, chord, bow] : marks.arrows) {
        placer.avoid({chord.p1(), chord.center() + bow}, arrowDetour);
        placer.avoid({chord.center() + bow, chord.p2()}, arrowDetour);
        placer.avoid({chord.pointAt(1 - headPixels / chord.length()), chord.p2()}, headDetour);
    }
    return placer;
}

/// The last bubble that each item has in each pane.
std::vector<const PlacedBubble*> bubblesToLabel(const ChartData& data, const PlacedMarks& marks,
                                                const std::vector<bool>& selected) {
    std::vector<const PlacedBubble*> bubbles;
    for (const auto& placed : marks.bubbles) {
        if (!bubbles.empty() && bubbles.back()->bubble->item == placed.bubble->item &&
            bubbles.back()->pane == placed.pane) {
            bubbles.pop_back();
        }
        if (!data.items[placed.bubble->item].label.empty()) {
            bubbles.push_back(&placed);
        }
    }
    std::ranges::stable_partition(bubbles, [&](const PlacedBubble* placed) {
        return !selected.empty() && selected[placed->bubble->item];
    });
    return bubbles;
}

/// A name is shortened only where the whole of it finds no room.
std::optional<PlacedLabel> labelBubble(const PlacedBubble& placed, const std::string& name,
                                       double mostPixels, const QFont& font, LabelPlacer& placer) {
    const auto bounds = placed.pane.adjusted(2, 2, -2, -2);
    const auto whole = QString::fromStdString(name + placed.bubble->remark);
    const double usual =
        placed.bubble->margin ? bounds.width() - 6 : std::clamp(bounds.width() * 0.4, 130.0, 290.0);
    QString tried;
    for (const double width : {bounds.width() - 6, usual, usual * 0.7}) {
        const auto text = fitText(font, whole, std::max(width, narrowestLabel));
        if (std::exchange(tried, text) == text) {
            continue;
        }
        const QSizeF size(textWidth(font, text) + 2, lineHeight(font));
        if (const auto place = placer.place(size, placed.disc, bounds,
                                            size.width() > 1.3 * usual ? nearPixels : mostPixels)) {
            return PlacedLabel{text,
                               place->box,
                               0,
                               place->leader,
                               placed.bubble->item,
                               placed.bubble->radius ? placed.bubble->colour : QColor()};
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<PlacedLabel> placeLabels(const ChartData& data, const PlacedMarks& marks, QSizeF size,
                                     const QFont& font, const std::vector<bool>& selected) {
    auto placer = obstaclesOf(marks);
    std::vector<PlacedLabel> labels;
    for (const auto& guide : marks.guides) {
        if (auto label = labelGuide(guide, guide.pane, font, placer)) {
            labels.push_back(std::move(*label));
        }
    }
    // A line of a trend means nothing without its label.
    const auto wanted = static_cast<std::size_t>(std::max(
        size.width() * size.height() / areaPerLabel,
        std::ranges::any_of(marks.guides,
                            [](const PlacedGuide& line) { return line.guide->item.has_value(); })
            ? 24.0
            : 8.0));
    const auto most = labels.size() + wanted;
    const auto bubbles = bubblesToLabel(data, marks, selected);
    for (std::size_t rank = 0; rank < std::min(bubbles.size(), 2 * wanted) && labels.size() < most;
         ++rank) {
        const auto& placed = *bubbles[rank];
        if (auto label =
                labelBubble(placed, data.items[placed.bubble->item].label,
                            rank < (wanted + 1) / 2 ? farPixels : nearPixels, font, placer)) {
            labels.push_back(std::move(*label));
        }
    }
    return labels;
}

} // namespace rafter
