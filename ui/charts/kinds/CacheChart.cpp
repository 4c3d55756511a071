#include "ui/charts/kinds/Bubbles.h"
#include "ui/charts/kinds/RunCaptions.h"

#include <algorithm>

namespace rafter {
namespace {

Metric hitRate(const ChartInput& input) {
    return input.options.cache == CacheLevel::L2 ? Metric::L2HitPct : Metric::L1HitPct;
}

std::optional<Unavailable> lacksForCache(const ChartInput& input) {
    return require(input, {hitRate(input), Metric::DramPct});
}

void fillCache(const ChartInput& input, ChartData& data) {
    const auto hits = hitRate(input);
    const std::string name = hits == Metric::L2HitPct ? "L2 hit rate" : "L1 hit rate";
    data.title = name + " against DRAM throughput";
    fillBubbles(
        bubbleSubjects(input), {metricField(hits), metricField(Metric::DramPct)},
        {.x = {"DRAM throughput (% of peak)", false, {0, 10}},
         .y = {name + " (%)", false, {0, 100}}},
        [hits](const Side& side) {
            return bubbleAt(side.metrics().raw(Metric::DramPct), side.metrics().raw(hits));
        },
        data);
    const auto* plot = std::get_if<BubblePlot>(&data.plot);
    if (plot && std::ranges::any_of(plot->bubbles,
                                    [](const Bubble& bubble) { return bubble.at.y() > 100; })) {
        data.notes.emplace_back(
            "A rate can pass 100 %, because hits and lookups are counted in separate passes.");
    }
}

} // namespace

const Chart cacheChart("cache", "Cache", lacksForCache, fillCache);

} // namespace rafter
