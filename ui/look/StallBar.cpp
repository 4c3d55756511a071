#include "ui/look/StallBar.h"

#include "model/analysis/Aggregate.h"
#include "ui/look/ChartColours.h"
#include "ui/look/Text.h"
#include "ui/look/Theme.h"

#include <QPainter>
#include <QStringList>

#include <algorithm>

namespace rafter {

std::vector<StallShare> stallShares(const MetricValues& metrics) {
    std::vector<StallShare> shares;
    const double total = totalStalls(metrics).value_or(0);
    for (const auto reason : stallOrder()) {
        if (const double cycles = metrics.raw(stallMetric(reason)); cycles > 0 && total > 0) {
            shares.push_back({reason, cycles, 100 * cycles / total});
        }
    }

    return shares;
}

void paintStallBar(QPainter& painter, const QRectF& area, const std::vector<StallShare>& shares) {
    double left = area.left();
    for (const auto& share : shares) {
        const double width = area.width() * share.pct / 100;
        const bool dimmed = colours().dark && stallReasons()[share.reason].healthy;
        painter.fillRect(QRectF(left, area.top(), width, area.height()),
                         withAlpha(stallColour(share.reason), dimmed ? 110 : 255));
        left += width;
    }
}

QString describeStalls(std::vector<StallShare> shares) {
    std::ranges::sort(shares, {}, [](const StallShare& share) {
        return std::pair(stallReasons()[share.reason].healthy, -share.cycles);
    });
    constexpr double smallestPct = 2;
    QStringList lines;
    for (const auto& share : shares) {
        if (share.pct >= smallestPct) {
            lines << toQString(stallReasons()[share.reason].label) + ": " +
                         quantityText(share.pct, Unit::Percent);
        }
    }
    return lines.join('\n');
}

} // namespace rafter
