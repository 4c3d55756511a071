#include "ui/charts/draw/BubbleDrawing.h"

#include "ui/look/ChartColours.h"
#include "ui/charts/draw/Marks.h"

#include <QPainter>

#include <algorithm>

namespace rafter {
namespace {

constexpr double unselectedOpacity = 0.5;
/// Ties fade with their bubbles' size, or a hundred small ones would hide the few that matter.
constexpr double faintestTie = 0.3;

QColor orInk(const QColor& colour, const ChartStyle& style) {
    return colour.isValid() ? colour : style.ink;
}

void drawGuide(QPainter& painter, const PlacedGuide& placed, const ChartStyle& style) {
    const bool dashed = placed.guide->dashed;
    painter.setPen(QPen(orInk(placed.guide->colour, style), dashed ? 1.1 : 1.7,
                        dashed ? Qt::DashLine : Qt::SolidLine, Qt::RoundCap));
    for (const auto& line : placed.lines) {
        painter.drawLine(line);
    }
}

void drawLabel(QPainter& painter, const PlacedLabel& label, const ChartStyle& style) {
    if (label.leader) {
        painter.setPen(QPen(style.muted, 0.7));
        painter.drawLine(*label.leader);
    }
    painter.save();
    auto box = label.box;
    if (label.degrees != 0) {
        painter.translate(box.center());
        painter.rotate(label.degrees);
        box.moveCenter({});
    }
    auto backing = style.ground;
    backing.setAlphaF(0.85F);
    painter.fillRect(box.adjusted(0, 1, 0, -1), backing);
    const auto colour = blend(style.ink, orInk(label.colour, style), 0.25);
    drawText(painter, {label.text, box, Qt::AlignHCenter}, style.smallFont, colour);
    painter.restore();
}

void drawBubble(QPainter& painter, const PlacedBubble& placed, const ChartStyle& style) {
    if (placed.bubble->baseline) {
        drawRing(painter, placed.disc, blend(style.ink, placed.bubble->colour, 0.15));
    } else {
        drawDot(painter, placed.disc, placed.bubble->colour, style);
    }
}

} // namespace

void drawBubbles(Canvas& canvas, const BubbleLayout& layout, const ChartStyle& style,
                 const PlotView& view) {
    canvas.drawAxes(layout.panes, style);
    auto& painter = canvas.painter();
    for (const auto& pane : layout.panes) {
        for (const auto& line : pane.heading) {
            drawText(painter, line, style.smallFont, style.ink);
        }
    }
    for (const auto& guide : layout.guides) {
        drawGuide(painter, guide, style);
    }
    const auto opacityOf = [&view](std::size_t item) {
        return view.selected.empty() || view.isSelected(item) ? 1 : unselectedOpacity;
    };
    for (const auto& placed : layout.bubbles) {
        if (const auto item = placed.bubble->item; placed.tie) {
            const double weight = std::clamp(placed.disc.radius / 10, faintestTie, 1.0);
            painter.setOpacity(view.isSelected(item) ? 1 : opacityOf(item) * weight);
            drawTie(painter, *placed.tie, orInk(placed.bubble->roofColour, style),
                    placed.tieReachesRoof);
        }
    }
    for (const auto& placed : layout.bubbles) {
        if (!view.isSelected(placed.bubble->item)) {
            painter.setOpacity(opacityOf(placed.bubble->item));
            drawBubble(painter, placed, style);
        }
    }
    for (const auto& [item, arrow] : layout.arrows) {
        painter.setOpacity(opacityOf(item));
        drawArrow(painter, arrow, style.muted);
    }
    painter.setOpacity(1);
    for (const auto& placed : layout.bubbles) {
        if (view.isSelected(placed.bubble->item)) {
            drawBubble(painter, placed, style);
            drawRing(painter, {placed.disc.centre, placed.disc.radius + 2}, style.accent);
        }
    }
    for (const auto& label : layout.labels) {
        painter.setOpacity(label.item ? std::sqrt(opacityOf(*label.item)) : 1);
        drawLabel(painter, label, style);
    }
    painter.setOpacity(1);
}

} // namespace rafter
