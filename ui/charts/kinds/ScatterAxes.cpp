#include "ui/charts/kinds/ScatterAxes.h"

#include "model/analysis/Quantity.h"
#include "model/profile/metrics/Catalogue.h"
#include "ui/charts/kinds/RunCaptions.h"

#include <algorithm>
#include <set>

namespace rafter {

std::optional<Quantity> scatterQuantity(const ChartInput& input, const std::string& name) {
    for (const auto* run : runsOf(input)) {
        if (auto quantity = Quantity::find(*run, name)) {
            return std::move(*quantity);
        }
    }
    return std::nullopt;
}

std::array<std::string, 2> scatterNames(const ChartInput& input) {
    std::array<std::string, 2> names{"launches", "duration_ns"};
    if (holds(input, Metric::MemoryPct) && holds(input, Metric::ComputePct)) {
        names = {info(Metric::MemoryPct).id, info(Metric::ComputePct).id};
    } else if (holds(input, Metric::GridBlocks)) {
        names[0] = info(Metric::GridBlocks).id;
    } else if (holds(input, Metric::OccupancyPct)) {
        names[0] = info(Metric::OccupancyPct).id;
    }
    const auto& options = input.options;
    return {options.scatterX.empty() ? names[0] : options.scatterX,
            options.scatterY.empty() ? names[1] : options.scatterY};
}

std::vector<std::pair<std::string, std::string>> scatterChoices(const ChartInput& input) {
    std::vector<std::pair<std::string, std::string>> choices;
    for (const auto* name : {"duration_ns", "launches", "mean_ns"}) {
        choices.emplace_back(name, Quantity::ofTime(name).title());
    }
    for (const auto& entry : catalogue()) {
        if (holds(input, entry.metric)) {
            choices.emplace_back(entry.id, entry.label);
        }
    }
    std::set<std::string_view> counters;
    for (const auto* run : runsOf(input)) {
        for (std::uint32_t column = 0; column < run->profile().counters.columnCount(); ++column) {
            counters.insert(run->profile().counters.name(column));
        }
    }
    for (const auto& entry : catalogue()) {
        counters.erase(entry.id);
    }
    for (const auto name : counters) {
        choices.emplace_back(name, name);
    }
    return choices;
}

} // namespace rafter
