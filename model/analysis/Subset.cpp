#include "model/analysis/Subset.h"

#include "model/analysis/Aggregate.h"
#include "model/analysis/Summary.h"
#include "model/profile/ProfileBuilder.h"

#include <fmt/core.h>

#include <map>

namespace rafter {
namespace {

/// New indices for the rows of one table, made as they are first used.
class Renumbering {
public:
    explicit Renumbering(std::size_t size) : m_indices(size, none) {}

    template <typename Add>
    void apply(std::uint32_t& index, const Add& add) {
        if (index != none) {
            index = m_indices[index] = m_indices[index] == none ? add(index) : m_indices[index];
        }
    }

private:
    std::vector<std::uint32_t> m_indices;
};

std::uint32_t copyRange(const Profile& profile, std::uint32_t range, ProfileBuilder& builder) {
    std::vector<std::uint32_t> path;
    for (; range != none; range = profile.ranges[range].parent) {
        path.push_back(range);
    }
    auto copy = none;
    for (; !path.empty(); path.pop_back()) {
        copy = builder.range(copy, profile.ranges[path.back()].name);
    }
    return copy;
}

} // namespace

CounterTable sameColumns(const CounterTable& table) {
    CounterTable copy;
    for (std::uint32_t column = 0; column < table.columnCount(); ++column) {
        copy.addColumn(table.name(column), table.unit(column));
    }
    return copy;
}

std::uint32_t copyCounterRow(const CounterTable& from, std::uint32_t row, CounterTable& to,
                             bool withTexts) {
    const auto numbers = from.numbers(row);
    const auto copy = to.addRow({numbers.begin(), numbers.end()});
    for (std::uint32_t column = 0; withTexts && column < from.columnCount(); ++column) {
        if (const auto text = from.value(row, column) ? std::nullopt : from.text(row, column)) {
            to.setText(copy, column, *text);
        }
    }
    return copy;
}

RunPtr condensed(const Run& run) {
    const auto& whole = run.profile();
    const auto& launches = whole.launches;
    Profile profile{.capture = whole.capture,
                    .devices = whole.devices,
                    .kernels = whole.kernels,
                    .configs = whole.configs,
                    .ranges = whole.ranges,
                    .operators = whole.operators,
                    .warnings = whole.warnings,
                    .job = whole.job};
    for (auto& kernel : profile.kernels) {
        kernel.code = nullptr;
    }
    const auto& steps = run.stepIndex();
    if (!steps.names.empty()) {
        profile.capture.settings[condensedStepsSetting] = std::to_string(steps.names.size());
    }
    std::map<std::array<std::uint32_t, 5>, std::vector<std::uint32_t>> alike;
    for (std::uint32_t entry = 0; entry < launches.size(); ++entry) {
        if (steps.ofLaunch.empty() || steps.ofLaunch[entry] != none) {
            alike[{launches.kernel[entry], launches.config[entry], launches.range[entry],
                   launches.op[entry], launches.device[entry]}]
                .push_back(entry);
        }
    }
    std::vector<const std::vector<std::uint32_t>*> inOrder;
    inOrder.reserve(alike.size());
    for (const auto& [key, entries] : alike) {
        inOrder.push_back(&entries);
    }
    std::ranges::sort(inOrder, {}, [](const auto* entries) { return entries->front(); });
    for (const auto* entries : inOrder) {
        auto launch = launches[entries->front()];
        const auto stats = durationStats(whole, *entries);
        const auto count = countLaunches(whole, *entries);
        launch.startNs = noTime;
        launch.call = launch.sum = none;
        launch.durationNs = totalDurationNs(whole, *entries).value_or(missing);
        if (count != 1U) {
            launch.sum = static_cast<std::uint32_t>(profile.sums.size());
            profile.sums.push_back(
                {count, stats.minNs, stats.maxNs, stats.medianNs, stats.stddevNs});
        }
        if (run.hasCounters()) {
            const auto metrics = aggregateMetrics(run, *entries);
            launch.counterRow = profile.counters.addRow();
            for (const auto& entry : catalogue()) {
                const double perLaunch = entry.aggregation.kind == Aggregation::Kind::Sum
                                             ? static_cast<double>(count.value_or(1))
                                             : 1;
                profile.counters.set(launch.counterRow, profile.counters.addColumn(entry.id),
                                     metrics.raw(entry.metric) / perLaunch);
            }
        }
        profile.launches.append(launch);
    }
    return std::make_shared<const Run>(std::move(profile), run.label());
}

Profile subsetOf(const Profile& profile, Entries entries) {
    if (entries.size() == profile.launches.size()) {
        return profile;
    }
    ProfileBuilder builder;
    auto& subset = builder.profile();
    subset.capture = profile.capture;
    subset.devices = profile.devices;
    subset.warnings = profile.warnings;
    subset.counters = sameColumns(profile.counters);
    Renumbering kernels(profile.kernels.size());
    Renumbering configs(profile.configs.size());
    Renumbering ranges(profile.ranges.size());
    Renumbering operators(profile.operators.size());
    Renumbering sums(profile.sums.size());
    Renumbering rows(profile.counters.rowCount());
    for (const auto entry : entries) {
        auto launch = profile.launches[entry];
        launch.call = none; // A subset has no timeline.
        kernels.apply(launch.kernel, [&](auto at) {
            const auto copy = builder.distinctKernel(profile.kernels[at].name);
            subset.kernels[copy].code = profile.kernels[at].code;
            return copy;
        });
        configs.apply(launch.config, [&](auto at) { return builder.config(profile.configs[at]); });
        ranges.apply(launch.range, [&](auto at) { return copyRange(profile, at, builder); });
        operators.apply(launch.op,
                        [&](auto at) { return subset.operators.intern(profile.operators[at]); });
        sums.apply(launch.sum, [&](auto at) { return builder.sum(profile.sums[at]); });
        rows.apply(launch.counterRow, [&](auto at) {
            return copyCounterRow(profile.counters, at, subset.counters, true);
        });
        subset.launches.append(launch);
    }
    builder.warn("filtered",
                 fmt::format("This is part of a run: a filter kept {} of its {} kernels.",
                             subset.kernels.size(), profile.kernels.size()));
    return std::move(builder).finish();
}

} // namespace rafter
