#pragma once

#include "ui/charts/draw/ChartStyle.h"

#include <QLineF>
#include <QRectF>

// The marks that a plot and its legend have in common.
class QPainter;

namespace rafter {

struct Disc {
    QPointF centre;
    double radius = 0;

    QRectF box() const {
        return {centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius};
    }
};

/// An `estimated` one is paler, and has a dashed outline.
void drawDot(QPainter& painter, const Disc& disc, const QColor& colour, const ChartStyle& style,
             bool estimated = false);
void drawRing(QPainter& painter, const Disc& disc, const QColor& colour, bool estimated = false);
/// In black or white, whichever reads better on `fill`. Nothing if the box is too small.
void drawLetter(QPainter& painter, const QRectF& box, char letter, const QColor& fill,
                const ChartStyle& style);
/// With a short bar across its far end if `capped`.
void drawTie(QPainter& painter, const QLineF& line, const QColor& colour, bool capped);

} // namespace rafter
