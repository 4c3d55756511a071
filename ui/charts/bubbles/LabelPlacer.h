#pragma once

#include "ui/charts/draw/Marks.h"

#include <QLineF>
#include <QRectF>

#include <optional>
#include <vector>

namespace rafter {

/// The part of `line` inside `box`.
std::optional<QLineF> clipLine(const QLineF& line, const QRectF& box);

/// Finds room for labels, first come first served. A label never overlaps another, a disc or a
/// leader line; where there is no such room, there is no label.
class LabelPlacer {
public:
    struct Place {
        QRectF box;
        std::optional<QLineF> leader; ///< From the disc to a label that is not right beside it.
    };

    void block(const Disc& disc) { m_discs.push_back(disc); }
    void block(const QRectF& box) { m_boxes.push_back(box); }

    /// A label may cover this line, if going round it would take over `detourPixels`.
    void avoid(const QLineF& line, double detourPixels) { m_lines.push_back({line, detourPixels}); }

    /// The detours of the lines that `box` covers; empty if it is blocked.
    std::optional<double> costOf(const QRectF& box) const;

    /// Takes the best room inside `bounds` whose distance from `disc`, with all detours, is under
    /// `mostPixels`.
    std::optional<Place> place(QSizeF size, const Disc& disc, const QRectF& bounds,
                               double mostPixels);

private:
    struct SoftLine {
        QLineF line;
        double detourPixels = 0;
    };

    std::optional<double> costOf(const Place& place, const Disc& own) const;

    std::vector<Disc> m_discs;
    std::vector<QRectF> m_boxes;
    std::vector<QLineF> m_leaders;
    std::vector<SoftLine> m_lines;
};

} // namespace rafter
