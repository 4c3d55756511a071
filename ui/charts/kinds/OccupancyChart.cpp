#include "ui/charts/kinds/Bars.h"
#include "ui/charts/kinds/LimiterWords.h"
#include "ui/charts/kinds/RunCaptions.h"

namespace rafter {
namespace {

enum Series : std::size_t { Achieved, Theoretical };

std::string whole(double pct) {
    return std::to_string(std::lround(pct));
}

SideBars occupancyBars(const Subject& subject, const Side& side) {
    const auto achieved = side.metrics()[Metric::OccupancyPct];
    const auto theoretical = side.metrics()[Metric::TheoreticalOccupancyPct];
    if (!achieved && !theoretical) {
        return {};
    }
    Bar bar;
    std::string note;
    if (achieved) {
        bar.segments.push_back({Achieved, *achieved});
        note = whole(*achieved) + (theoretical ? " of " : "");
    }
    if (theoretical) {
        bar.segments.push_back({Theoretical, std::max(*theoretical - achieved.value_or(0), 0.0)});
        note +=
            (!achieved && side.run->has(Metric::OccupancyPct) ? "? of " : "") + whole(*theoretical);
    }
    note += " %";
    const auto& occupancy = side.summary.occupancy;
    if (!subject.isRest && side.summary.kernel != none) {
        if (occupancy && occupancy->limiter != Limiter::Warps) {
            note += " · " + std::string(occupancy->isLimitedByBoth() ? "registers, smem"
                                                                     : limiterLabel(*occupancy));
        }
        if (leavesGpuUnfilled(side.metrics(), side.device())) {
            note += " · small grid";
        }
    }
    return {{bar}, note};
}

/// A paler blue would look like theoretical occupancy, so the baseline gets another hue.
void recolourBaseline(BarPlot& plot, std::vector<LegendEntry>& legend) {
    const auto first = plot.series.size();
    plot.series.insert(plot.series.end(), {QColor(0xE08A1E), QColor(0xF6D9B0)});
    for (auto& row : plot.rows) {
        for (auto& segment : row.bars.front().segments) {
            segment.series += first;
        }
    }
    legend[legend.size() - 2].colour = plot.series[first + Achieved];
    legend.back().colour = plot.series[Achieved];
    if (legend.size() > 2) {
        legend[Achieved].colour = QColor(0x707070);
        legend[Theoretical].colour = QColor(0xC8C8C8);
    }
}

std::optional<Unavailable> lacksForOccupancy(const ChartInput& input) {
    return holds(input, Metric::TheoreticalOccupancyPct) ? std::nullopt
                                                         : require(input, {Metric::OccupancyPct});
}

void fillOccupancy(const ChartInput& input, ChartData& data) {
    const bool achieved = holds(input, Metric::OccupancyPct);
    const bool theoretical = holds(input, Metric::TheoreticalOccupancyPct);
    BarPlot plot{.value = {"Occupancy (% of an SM's warps)", false, {100}},
                 .series = {QColor(0x0072B2), QColor(0x8CCBF0)}};
    if (achieved && theoretical) {
        data.legend = {{.label = "Achieved", .colour = plot.series[Achieved]},
                       {.label = "Theoretical", .colour = plot.series[Theoretical]}};
        data.title = "Achieved against theoretical occupancy";
        data.notes.emplace_back("Beside each bar: both values and, given room, what limits them.");
    } else {
        data.title = achieved ? "Achieved occupancy" : "Theoretical occupancy";
        if (!achieved) {
            data.notes.emplace_back("From the launch parameters, with the resource that limits it. "
                                    "The profile has no achieved occupancy.");
        }
    }
    fillBars(barSubjects(input, input.by),
             {metricField(Metric::OccupancyPct), metricField(Metric::TheoreticalOccupancyPct),
              limiterField(), metricField(Metric::Waves)},
             std::move(plot), occupancyBars, Baseline::Plain, data);
    if (input.comparison && !data.empty()) {
        recolourBaseline(std::get<BarPlot>(data.plot), data.legend);
    }
}

} // namespace

const Chart occupancyChart("occupancy", "Occupancy", lacksForOccupancy, fillOccupancy);

} // namespace rafter
