#include "ui/charts/draw/Legend.h"

#include "ui/charts/draw/Marks.h"

#include <QPainter>

namespace rafter {
namespace {

using Mark = LegendEntry::Mark;

constexpr double markGap = 4;
constexpr auto rampStart = "0";
constexpr auto rampEnd = "100 %";

double markWidth(const LegendEntry& entry, const ChartStyle& style) {
    switch (entry.mark) {
    case Mark::OccupancyRamp:
        return (style.compact ? 44 : 90) +
               textWidth(style.smallFont, QString(rampStart) + rampEnd) + 2 * markGap;
    case Mark::Arrow:
    case Mark::ThinBar:
    case Mark::ThickBar:
        return 20;
    case Mark::Size:
        return 2 * entry.radius;
    default:
        return 10;
    }
}

void drawMark(QPainter& painter, const LegendEntry& entry, const QRectF& box,
              const ChartStyle& style) {
    const auto centre = box.center();
    const Disc disc{centre, box.width() / 2};
    const auto colour = entry.colour.isValid() ? entry.colour : style.muted;
    switch (entry.mark) {
    case Mark::Box:
        painter.fillRect(disc.box(), colour);
        break;
    case Mark::ThinBar:
        painter.fillRect(disc.box().adjusted(0, 8, 0, -8), colour);
        break;
    case Mark::ThickBar:
        painter.fillRect(disc.box().adjusted(0, 5, 0, -5), colour);
        break;
    case Mark::Dot:
    case Mark::DashedDot:
        drawDot(painter, disc, colour, style, entry.mark == Mark::DashedDot);
        break;
    case Mark::Size:
        drawDot(painter, disc, style.grid, style);
        break;
    case Mark::Ring:
        drawRing(painter, {centre, disc.radius - 0.5}, colour);
        break;
    case Mark::Tie:
        drawTie(painter, {centre + QPointF(0, 7), centre - QPointF(0, 6)}, style.ink, true);
        break;
    case Mark::Arrow:
        drawText(painter, {"→", box, Qt::AlignHCenter}, style.font, colour);
        break;
    case Mark::OccupancyRamp:
        drawText(painter, {rampStart, box}, style.smallFont, style.muted);
        drawText(painter, {rampEnd, box, Qt::AlignRight}, style.smallFont, style.muted);
        break;
    }
}

} // namespace

Legend::Legend(const std::vector<LegendEntry>& entries, QPointF topLeft, double width,
               const ChartStyle& style) {
    const double line = lineHeight(style.smallFont) + (style.compact ? 1 : 4);
    const double gap = style.compact ? 10 : 18;
    QPointF at;
    for (const auto& entry : entries) {
        const double mark = markWidth(entry, style);
        const auto text =
            fitText(style.smallFont, QString::fromStdString(entry.label), width - mark - markGap);
        const double label = textWidth(style.smallFont, text);
        if (at.x() > 0 && at.x() + mark + markGap + label > width) {
            at = {0, at.y() + line};
        }
        const bool labelFirst = entry.mark == Mark::OccupancyRamp;
        const QPointF markAt(labelFirst ? label + markGap : 0, 0);
        const QPointF labelAt(labelFirst ? 0 : mark + markGap, 0);
        m_entries.push_back({entry,
                             {topLeft + at + markAt, QSizeF(mark, line)},
                             {text, {topLeft + at + labelAt, QSizeF(label, line)}}});
        if (labelFirst) {
            m_colourScaleBox = m_entries.back().mark.marginsRemoved(
                {textWidth(style.smallFont, rampStart) + markGap, line / 2 - 5,
                 textWidth(style.smallFont, rampEnd) + markGap, line / 2 - 5});
        }
        at.rx() += mark + markGap + label + gap;
        m_height = at.y() + line;
    }
}

void Legend::draw(QPainter& painter, const ChartStyle& style) const {
    for (const auto& placed : m_entries) {
        drawMark(painter, placed.entry, placed.mark, style);
        drawText(painter, placed.label, style.smallFont, style.ink);
    }
}

} // namespace rafter
