#include "ui/charts/bubbles/BubbleSizes.h"

#include "model/base/Units.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rafter {
namespace {

constexpr double smallestRadius = 3;
/// The legend's sample is no larger than this.
constexpr double legendRadius = 7;
/// In a crowd, bubbles shrink until together they cover no more of the figure than this.
constexpr double mostCoverage = 0.04;

} // namespace

BubbleSizes::BubbleSizes(const BubblePlot& plot, QSizeF figure) {
    const bool allRemoved = std::ranges::all_of(plot.bubbles, &Bubble::removed);
    double totalNs = 0;
    for (const auto& bubble : plot.bubbles) {
        const double durationNs = bubble.removed && !allRemoved ? 0 : bubble.durationNs.value_or(0);
        m_longestNs = std::max(m_longestNs, durationNs);
        totalNs += durationNs;
    }
    const double area = figure.width() * figure.height();
    const double inCrowd =
        std::sqrt(mostCoverage * area * m_longestNs / totalNs / std::numbers::pi);
    m_largestRadius =
        std::fmax(std::fmin(std::clamp(std::sqrt(area) / 35, 9.0, 24.0), inCrowd), legendRadius);
}

double BubbleSizes::radiusOf(double durationNs) const {
    return std::max(m_largestRadius * std::sqrt(std::clamp(durationNs / m_longestNs, 0.0, 1.0)),
                    smallestRadius);
}

double BubbleSizes::radius(const Bubble& bubble) const {
    return bubble.radius.value_or(m_longestNs > 0 ? radiusOf(bubble.durationNs.value_or(0))
                                                  : 2 * smallestRadius);
}

std::optional<LegendEntry> BubbleSizes::legendEntry() const {
    if (m_longestNs <= 0) {
        return std::nullopt;
    }
    const double mostNs = m_longestNs * std::pow(legendRadius / m_largestRadius, 2);
    const double decade = std::pow(10, std::floor(std::log10(mostNs)));
    const double sampleNs = decade * (mostNs >= 5 * decade ? 5 : mostNs >= 2 * decade ? 2 : 1);
    return LegendEntry{.mark = LegendEntry::Mark::Size,
                       .label = formatQuantity(sampleNs, Unit::Nanoseconds) + " (area = time)",
                       .radius = radiusOf(sampleNs)};
}

} // namespace rafter
