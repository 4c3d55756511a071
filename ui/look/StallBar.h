#pragma once

#include "model/profile/metrics/Metric.h"

#include <QRectF>
#include <QString>

#include <vector>

class QPainter;

namespace rafter {

struct StallShare {
    std::size_t reason = 0;
    double cycles = 0; ///< Per issued instruction.
    double pct = 0;    ///< Of all reasons.
};

/// The reasons that took any cycles: in stallOrder().
std::vector<StallShare> stallShares(const MetricValues& metrics);

/// Fills `area` with a stripe for each reason.
void paintStallBar(QPainter& painter, const QRectF& area, const std::vector<StallShare>& shares);

/// The largest reasons, one to a line.
QString describeStalls(std::vector<StallShare> shares);

} // namespace rafter
