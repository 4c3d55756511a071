#pragma once

#include "ui/charts/ChartData.h"

#include <QSize>

namespace rafter {

/// A bubble's area is in proportion to its time, down to a size that can still be seen. A removed
/// kernel grows no larger than the largest of the others.
class BubbleSizes {
public:
    BubbleSizes() = default;
    BubbleSizes(const BubblePlot& plot, QSizeF figure);

    double largestRadius() const { return m_largestRadius; }
    double radius(const Bubble& bubble) const;
    /// A round time and its size; empty if no bubble has a time.
    std::optional<LegendEntry> legendEntry() const;

private:
    double radiusOf(double durationNs) const;

    double m_longestNs = 0;
    double m_largestRadius = 0;
};

} // namespace rafter
