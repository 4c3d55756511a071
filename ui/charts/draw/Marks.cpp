#include "ui/charts/draw/Marks.h"

#include "ui/look/ChartColours.h"

#include <QPainter>

namespace rafter {

void drawDot(QPainter& painter, const Disc& disc, const QColor& colour, const ChartStyle& style,
             bool estimated) {
    auto fill = colour;
    fill.setAlphaF(estimated ? 0.6F : 0.88F);
    QPen outline(blend(style.ink, colour, 0.6), 0.8);
    if (estimated) {
        outline = QPen(style.ink, 1.2, Qt::CustomDashLine, Qt::FlatCap);
        outline.setDashPattern({2, 2});
    }
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawEllipse(disc.box());
}

void drawRing(QPainter& painter, const Disc& disc, const QColor& colour, bool estimated) {
    painter.setPen(QPen(colour, 1.8, estimated ? Qt::DotLine : Qt::SolidLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(disc.box());
}

void drawLetter(QPainter& painter, const QRectF& box, char letter, const QColor& fill,
                const ChartStyle& style) {
    constexpr int smallestPixels = 7;
    auto font = style.smallFont;
    const int pixels =
        std::min({font.pixelSize() - 1, qFloor(box.height()) + 1, qFloor(box.width())});
    if (pixels < smallestPixels) {
        return;
    }
    font.setPixelSize(pixels);
    const QFontMetricsF metrics(font);
    const QString text(QChar::fromLatin1(letter));
    painter.setFont(font);
    painter.setPen(qGray(fill.rgb()) < 135 ? Qt::white : Qt::black);
    painter.drawText(
        box.center() + QPointF(-metrics.horizontalAdvance(text), metrics.capHeight()) / 2, text);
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

} // namespace rafter
