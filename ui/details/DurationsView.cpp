#include "ui/details/DurationsView.h"

#include "ui/charts/bars/Histogram.h"
#include "ui/look/Labels.h"
#include "ui/look/Text.h"

#include <QBoxLayout>

namespace rafter {
namespace {

constexpr std::size_t binCount = 48;

/// Past this ratio of the longest launch to the shortest, equal bins would hide the short ones.
constexpr double widestLinearRatio = 20;

QString timeText(std::optional<double> durationNs) {
    return quantityText(durationNs, Unit::Nanoseconds);
}

} // namespace

double DurationSpread::positionOf(double durationNs) const {
    const double position =
        logarithmic ? std::log(durationNs / *stats.minNs) / std::log(*stats.maxNs / *stats.minNs)
                    : (durationNs - *stats.minNs) / (*stats.maxNs - *stats.minNs);
    return std::clamp(known(position).value_or(0.5), 0.0, 1.0);
}

double DurationSpread::durationAt(double position) const {
    return logarithmic ? *stats.minNs * std::pow(*stats.maxNs / *stats.minNs, position)
                       : std::lerp(*stats.minNs, *stats.maxNs, position);
}

DurationSpread durationSpread(const DetailSubject& subject) {
    const auto& stats = subject.summary.duration;
    DurationSpread spread{stats, {}};
    if (subject.summary.launches != subject.entries.size() || !stats.minNs || !stats.maxNs) {
        return spread;
    }
    spread.logarithmic = *stats.minNs > 0 && *stats.maxNs > widestLinearRatio * *stats.minNs;
    spread.counts.resize(binCount);
    for (const auto entry : subject.entries) {
        if (const auto durationNs = known(subject.run->profile().launches.durationNs[entry])) {
            const auto bin = static_cast<std::size_t>(spread.positionOf(*durationNs) * binCount);
            ++spread.counts[std::min(bin, binCount - 1)];
        }
    }
    return spread;
}

DurationsView::DurationsView(QWidget* parent)
    : QWidget(parent), m_statistics(plainLabel()), m_histogram(new Histogram) {
    setObjectName("durations");
    setAccessibleName("Durations of the launches");
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_statistics->setWordWrap(true);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_statistics, 0, Qt::AlignTop);
    column->addWidget(m_histogram, 1);
}

void DurationsView::setSpread(const DurationSpread& spread) {
    const auto& stats = spread.stats;
    setAccessibleDescription(
        QString("Shortest %1 · median %2 · mean %3 · longest %4 · std. dev. %5")
            .arg(timeText(stats.minNs), timeText(stats.medianNs), timeText(stats.meanNs),
                 timeText(stats.maxNs), timeText(stats.stddevNs)));
    m_statistics->setText(
        accessibleDescription() + (spread.logarithmic ? " · log scale" : "") +
        (spread.counts.empty() ? "\n\nThe profile holds sums, not single launches." : ""));
    m_histogram->setVisible(!spread.counts.empty());
    if (spread.counts.empty()) {
        return;
    }
    Histogram::Bins bins;
    for (const auto count : spread.counts) {
        const auto bin = static_cast<double>(bins.counts.size());
        bins.counts << static_cast<double>(count);
        bins.tooltips << countText(count, "launch", "launches") + " from " +
                             timeText(spread.durationAt(bin / binCount)) + " to " +
                             timeText(spread.durationAt((bin + 1) / binCount));
    }
    for (const double position : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        bins.ticks << timeText(spread.durationAt(position));
    }
    if (stats.medianNs) {
        bins.median = spread.positionOf(*stats.medianNs);
    }
    m_histogram->setBins(std::move(bins));
}

} // namespace rafter
