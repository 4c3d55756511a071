#include "ui/charts/kinds/ScatterAxes.h"

#include "model/analysis/Aggregate.h"
#include "model/analysis/CounterHelp.h"
#include "model/analysis/Quantity.h"
#include "model/profile/metrics/Catalogue.h"
#include "ui/charts/kinds/RunCaptions.h"

#include <algorithm>
#include <set>

namespace rafter {
namespace {

/// A comparison's runs may hold the counter in different columns, or only one of them at all.
Field counterField(const std::string& name, Unit unit) {
    return {name, name, unit, [name](const Side& side) {
                const auto column = side.run->profile().counters.findColumn(name);
                return column == none ? std::nullopt
                                      : aggregateCounter(*side.run, side.entries, column);
            }};
}

} // namespace

std::optional<ScatterQuantity> scatterQuantity(const ChartInput& input, const std::string& name) {
    for (const auto& field : {durationField(), launchesField()}) {
        if (field.id == name) {
            return ScatterQuantity{field};
        }
    }
    const auto metric = findMetric(name);
    if (!metric || info(*metric).id != name) {
        for (const auto* run : runsOf(input)) {
            const auto& counters = run->profile().counters;
            if (const auto column = counters.findColumn(name); column != none) {
                const auto unit = Quantity::find(*run, name)->unit();
                return ScatterQuantity{
                    .field = counterField(name, unit),
                    .rawUnit = unit == Unit::Count ? unitOfColumn(counters, column) : ""};
            }
        }
    }
    return metric ? std::optional(ScatterQuantity{metricField(*metric), metric}) : std::nullopt;
}

std::array<std::string, 2> scatterNames(const ChartInput& input) {
    std::array names{launchesField().id, durationField().id};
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
    for (const auto& field : {durationField(), launchesField()}) {
        choices.emplace_back(field.id, field.label);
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
