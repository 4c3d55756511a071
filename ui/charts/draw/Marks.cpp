#include "ui/charts/draw/Marks.h"

#include "ui/look/ChartColours.h"

#include <QPainter>

namespace rafter {

void drawDot(QPainter& painter, const Disc& disc, const QColor& colour, const ChartStyle& style) {
    auto fill = colour;
    fill.setAlphaF(0.88F);
    painter.setPen(QPen(blend(style.ink, colour, 0.6), 0.8));
    painter.setBrush(fill);
    painter.drawEllipse(disc.box());
}

void drawRing(QPainter& painter, const Disc& disc, const QColor& colour) {
    painter.setPen(QPen(colour, 1.8));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(disc.box());
}

void drawTie(QPainter& painter, const QLineF& line, const QColor& colour, bool capped) {
    QPen pen(colour, 1, Qt::SolidLine, Qt::FlatCap);
    if (capped) {
        painter.setPen(pen);
        painter.drawLine(QLineF(line.p2() - QPointF(3, 0), line.p2() + QPointF(3, 0)));
    }
    pen.setDashPattern({1.5, 2.5});
    painter.setPen(pen);
    painter.drawLine(line);
}

void drawArrow(QPainter& painter, const std::vector<QLineF>& lines, const QColor& colour) {
    constexpr double headLength = 7;
    if (lines.empty() || lines.back().isNull()) {
        return;
    }
    const auto tip = lines.back().p2();
    const auto along = (tip - lines.back().p1()) / lines.back().length();
    const QPointF across(-along.y(), along.x());
    const auto neck = tip - along * headLength;
    QPolygonF shaft;
    for (const auto& line : lines) {
        if (QLineF(line.p1(), tip).length() > headLength) {
            shaft << line.p1();
        }
    }
    painter.setPen(QPen(colour, 1.2, Qt::SolidLine, Qt::FlatCap));
    painter.drawPolyline(shaft << neck + along);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, neck + across * 3, neck - across * 3}));
}

} // namespace rafter
