#include "ui/charts/kinds/Bubbles.h"
#include "ui/charts/kinds/LimiterWords.h"
#include "ui/charts/kinds/RunCaptions.h"
#include "ui/look/ChartColours.h"

#include <algorithm>
#include <set>

namespace rafter {
namespace {

constexpr std::uint32_t mostRegisters = 255;

/// The occupancy that each number of registers allows. Blocks of four warps put one warp on each of
/// the SM's partitions, so nothing is lost to rounding and no other block size does better.
std::vector<QPointF> staircase(const Device& device) {
    LaunchConfig config{.block = Dim3{128, 1, 1}, .sharedBytes = 0};
    std::vector<QPointF> points;
    for (std::uint32_t registers = 1; registers <= mostRegisters; ++registers) {
        config.registersPerThread = registers;
        const auto occupancy = computeOccupancy(config, device);
        if (!occupancy) {
            return {};
        }
        const double pct = occupancy->theoreticalPct;
        if (points.empty()) {
            points.emplace_back(0, pct);
        } else if (pct != points.back().y()) {
            points.emplace_back(registers - 0.5, points.back().y());
            points.emplace_back(registers - 0.5, pct);
        }
    }
    points.emplace_back(mostRegisters, points.back().y());
    return points;
}

void addStaircases(const Subjects& subjects, BubblePlot& plot) {
    for (const auto& [side, suffix] : sidesByDevice(subjects)) {
        auto points = staircase(side->device());
        const auto same = std::ranges::find(plot.guides, points, &Guide::points);
        if (same != plot.guides.end()) {
            same->label = "Register limit";
        } else if (!points.empty()) {
            plot.guides.push_back(
                {.points = std::move(points), .label = "Register limit" + suffix});
        }
    }
}

Metric occupancyMetric(const ChartInput& input) {
    return holds(input, Metric::TheoreticalOccupancyPct) && !holds(input, Metric::OccupancyPct)
               ? Metric::TheoreticalOccupancyPct
               : Metric::OccupancyPct;
}

std::optional<Unavailable> lacksForRegisters(const ChartInput& input) {
    return require(input, {Metric::Registers, occupancyMetric(input)});
}

void fillRegisters(const ChartInput& input, ChartData& data) {
    const auto subjects = bubbleSubjects(input);
    const auto occupancy = occupancyMetric(input);
    const bool achieved = occupancy == Metric::OccupancyPct;
    BubblePlot plot{
        .x = {"Registers per thread", false, {0, 128}},
        .y = {achieved ? "Achieved occupancy (%)" : "Theoretical occupancy (%)", false, {0, 100}}};
    addStaircases(subjects, plot);
    data.title = "Occupancy against registers";
    data.notes.emplace_back(
        plot.guides.empty()
            ? "The profile does not say which GPU it is from, so the register limit is unknown."
            : "The staircase is the most that the registers allow, at the best block size.");
    std::set<Limiter> limiters;
    const auto place = [&](const Side& side) {
        auto bubble =
            bubbleAt(side.metrics().raw(Metric::Registers), side.metrics().raw(occupancy));
        if (bubble && achieved) {
            bubble->roofY = side.metrics()[Metric::TheoreticalOccupancyPct];
        }
        if (bubble && side.summary.occupancy) {
            bubble->colour = limiterColour(side.summary.occupancy->limiter);
            limiters.insert(side.summary.occupancy->limiter);
        } else if (bubble) {
            bubble->colour = occupancyColour({});
        }
        return bubble;
    };
    if (achieved && holds(input, Metric::TheoreticalOccupancyPct)) {
        data.legend.push_back({LegendEntry::Mark::Tie, "Up to its theoretical occupancy"});
    }
    fillBubbles(subjects,
                {metricField(Metric::Registers), metricField(Metric::OccupancyPct),
                 metricField(Metric::TheoreticalOccupancyPct), limiterField()},
                std::move(plot), place, data);
    auto at = data.legend.begin();
    for (const auto limiter : limiters) {
        at = data.legend.insert(at, {LegendEntry::Mark::Dot, capitalised(limiterWords(limiter)),
                                     limiterColour(limiter)}) +
             1;
    }
}

} // namespace

const Chart registersChart("registers", "Registers", lacksForRegisters, fillRegisters);

} // namespace rafter
