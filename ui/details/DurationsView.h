#pragma once

#include "ui/details/Details.h"

#include <QWidget>

class QLabel;

namespace rafter {

class Histogram;

/// How many launches fall into each of a row of equal bins.
struct DurationSpread {
    DurationStats stats;
    std::vector<std::size_t> counts; ///< Empty if the source holds only sums.
    bool logarithmic = false;        ///< The bins are equal in the logarithm of the duration.

    /// From 0 at the shortest launch to 1 at the longest.
    double positionOf(double durationNs) const;
    double durationAt(double position) const;
};

DurationSpread durationSpread(const DetailSubject& subject);

/// A histogram of the launches' durations.
class DurationsView : public QWidget {
public:
    explicit DurationsView(QWidget* parent = nullptr);

    void setSpread(const DurationSpread& spread);

private:
    QLabel* m_statistics;
    Histogram* m_histogram;
};

} // namespace rafter
