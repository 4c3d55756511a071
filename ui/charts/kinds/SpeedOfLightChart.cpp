#include "ui/charts/kinds/Bars.h"
#include "ui/charts/kinds/RunCaptions.h"

namespace rafter {
namespace {

using SpeedMetrics = std::array<Metric, 2>;

/// Sampling gives only DRAM's share of the memory side.
SpeedMetrics speedMetricsOf(const ChartInput& input) {
    const bool onlyDram = !holds(input, Metric::MemoryPct) && holds(input, Metric::ComputePct) &&
                          holds(input, Metric::DramPct);
    return {Metric::ComputePct, onlyDram ? Metric::DramPct : Metric::MemoryPct};
}

SideBars speedBars(const SpeedMetrics& metrics, const Subject& subject, const Side& side) {
    SideBars made;
    for (std::size_t series = 0; series < metrics.size(); ++series) {
        const auto pct = side.metrics()[metrics[series]];
        made.bars.push_back(pct ? Bar{{{series, *pct}}} : Bar{});
        made.note += (series == 0 ? "" : " / ") + (pct ? std::to_string(std::lround(*pct)) : "?");
    }
    if (made.bars.front().segments.empty() && made.bars.back().segments.empty()) {
        return {};
    }
    made.note += " %";
    if (!subject.isRest && side.summary.bound != Bound::Unknown) {
        made.note += " · " + std::string(boundLabel(side.summary.bound));
    }
    return made;
}

std::optional<Unavailable> lacksForSpeedOfLight(const ChartInput& input) {
    const auto metrics = speedMetricsOf(input);
    return holds(input, metrics[0]) || holds(input, metrics[1])
               ? std::nullopt
               : require(input, {metrics.begin(), metrics.end()});
}

void fillSpeedOfLight(const ChartInput& input, ChartData& data) {
    const auto metrics = speedMetricsOf(input);
    BarPlot plot{.value = {"Throughput (% of peak)", false, {100}},
                 .series = {QColor(0xE69F00), QColor(0x0072B2)}};
    data.title = "Compute and memory throughput";
    data.legend = {
        {.label = "Compute", .colour = plot.series[0]},
        {.label = metrics[1] == Metric::DramPct ? "DRAM" : "Memory", .colour = plot.series[1]}};
    data.notes.emplace_back("A busy unit is not always doing useful work.");
    const Field bound{"bound", "Bound", Unit::Ratio,
                      [](const Side& side) { return std::string(boundId(side.summary.bound)); }};
    fillBars(barSubjects(input, input.by),
             {metricField(metrics[0]), metricField(metrics[1]), bound}, std::move(plot),
             std::bind_front(speedBars, metrics), Baseline::Faded, data);
}

} // namespace

const Chart speedOfLightChart("speed-of-light", "Speed of light", lacksForSpeedOfLight,
                              fillSpeedOfLight);

} // namespace rafter
