#include "model/analysis/Aggregate.h"

#include "model/base/Numbering.h"
#include "model/profile/metrics/Catalogue.h"

#include <algorithm>

namespace rafter {
namespace {

/// The launches of one variant, which share all their metrics.
struct AggregateCell {
    std::uint32_t entry = 0;
    double launches = 0;
    double durationNs = 0; ///< Missing if any of them lacks one.
};

[[gnu::always_inline]] inline AggregateCell cellOf(const Profile& profile, std::uint32_t entry) {
    return {entry, static_cast<double>(profile.launchCount(entry).value_or(1)),
            profile.launches.durationNs[entry]};
}

std::vector<AggregateCell> cellsOf(const Run& run, Entries entries) {
    std::vector<AggregateCell> cells;
    Numbering variants;
    for (const auto entry : entries) {
        const auto current = variants.number(run.variant(entry));
        if (current == cells.size()) {
            cells.push_back({entry});
        }
        const auto cell = cellOf(run.profile(), entry);
        cells[current].launches += cell.launches;
        cells[current].durationNs += cell.durationNs;
    }
    return cells;
}

struct WeightedMean {
    double sum = 0;
    double weight = 0;

    void add(double value, double valueWeight) {
        sum += value * valueWeight;
        weight += valueWeight;
    }
    /// Missing if a weight was missing, or all were zero.
    double result() const { return sum / weight; }
};

/// One metric or counter of several cells, combined by its rule.
class Combination {
public:
    explicit Combination(const Aggregation& rule) : m_rule(rule) {}

    void add(const AggregateCell& cell, const MetricValues& metrics, double value) {
        const double over = m_rule.over ? metrics.raw(*m_rule.over) * cell.launches : missing;
        if (m_rule.kind == Ratio && std::isfinite(over + metrics.raw(*m_rule.numerator))) {
            m_byRule.sum += metrics.raw(*m_rule.numerator) * cell.launches;
            m_byRule.weight += over;
        }
        if (std::isfinite(value)) {
            if (m_rule.kind == Mean) {
                m_byRule.add(value, over);
            }
            m_byDuration.add(value, cell.durationNs);
            m_byLaunch.add(value, cell.launches);
        }
    }

    double result() const {
        if (m_rule.kind == Sum) {
            return m_byLaunch.weight > 0 ? m_byLaunch.sum : missing;
        }
        return known(m_byRule.result())
            .value_or(known(m_byDuration.result()).value_or(m_byLaunch.result()));
    }

private:
    using enum Aggregation::Kind;

    Aggregation m_rule;
    WeightedMean m_byRule;
    WeightedMean m_byDuration;
    WeightedMean m_byLaunch;
};

template <typename ValueOf>
double combine(const Run& run, std::span<const AggregateCell> cells, const Aggregation& rule,
               const ValueOf& valueOf) {
    if (cells.size() == 1) {
        return valueOf(cells[0].entry) *
               (rule.kind == Aggregation::Kind::Sum ? cells[0].launches : 1);
    }
    Combination combination(rule);
    for (const auto& cell : cells) {
        combination.add(cell, run.metrics(cell.entry), valueOf(cell.entry));
    }
    return combination.result();
}

double combineMetric(const Run& run, std::span<const AggregateCell> cells,
                     const MetricInfo& entry) {
    if (!run.has(entry.metric)) {
        return missing;
    }
    return combine(run, cells, entry.aggregation,
                   [&](std::uint32_t launch) { return run.metrics(launch).raw(entry.metric); });
}

/// Cell by cell rather than metric by metric, since the metrics of a cell lie together in memory.
MetricValues combineAllMetrics(const Run& run, std::span<const AggregateCell> cells) {
    std::vector<std::pair<Metric, Combination>> combinations;
    for (const auto& entry : catalogue()) {
        if (run.has(entry.metric)) {
            combinations.emplace_back(entry.metric, entry.aggregation);
        }
    }
    MetricValues combined;
    for (const auto& cell : cells) {
        const auto& metrics = run.metrics(cell.entry);
        combined.addEstimatesOf(metrics);
        for (auto& [metric, combination] : combinations) {
            combination.add(cell, metrics, metrics.raw(metric));
        }
    }
    for (const auto& [metric, combination] : combinations) {
        combined.set(metric, combination.result());
    }
    return combined;
}

Aggregation ruleForCounter(std::string_view name) {
    if (const auto metric = findMetric(name)) {
        return info(*metric).aggregation;
    }
    const auto has = [name](std::string_view part) {
        return name.find(part) != std::string_view::npos;
    };
    if (has("_sustained_active") || has("per_cycle_active")) {
        return Aggregation::meanBy(Metric::ActiveCycles);
    }
    if (has("_per_issue_active")) {
        return Aggregation::meanBy(Metric::IssuedInstructions);
    }
    if (has("hit_rate") && (name.starts_with("l1tex__") || name.starts_with("lts__"))) {
        return Aggregation::meanBy(name.starts_with("lts__") ? Metric::L2Lookups
                                                             : Metric::L1Lookups);
    }
    const bool isCount = name.ends_with(".sum") || name.starts_with("smsp__pcsamp_warps") ||
                         name.starts_with("sass__") || name.starts_with("memory_l");
    return isCount ? Aggregation::sum() : Aggregation{};
}

std::optional<double> combineCounter(const Run& run, std::span<const AggregateCell> cells,
                                     std::uint32_t column) {
    const auto& profile = run.profile();
    const auto valueOf = [&](std::uint32_t entry) {
        const auto row = profile.launches.counterRow[entry];
        return row == none ? missing : profile.counters.value(row, column).value_or(missing);
    };
    if (cells.size() == 1 && cells[0].launches == 1) {
        return known(valueOf(cells[0].entry));
    }
    return known(combine(run, cells, ruleForCounter(profile.counters.name(column)), valueOf));
}

} // namespace

MetricValues aggregateMetrics(const Run& run, Entries entries) {
    const auto cells = cellsOf(run, entries);
    if (cells.size() > 1) {
        return combineAllMetrics(run, cells);
    }
    MetricValues metrics;
    for (const auto& entry : catalogue()) {
        metrics.set(entry.metric, combineMetric(run, cells, entry));
    }
    if (!cells.empty()) {
        metrics.addEstimatesOf(run.metrics(cells[0].entry));
    }
    return metrics;
}

std::optional<double> aggregateMetric(const Run& run, Entries entries, Metric metric) {
    if (entries.size() == 1) {
        const std::array cell{cellOf(run.profile(), entries[0])};
        return known(combineMetric(run, cell, info(metric)));
    }
    return run.has(metric) ? known(combineMetric(run, cellsOf(run, entries), info(metric)))
                           : std::nullopt;
}

std::optional<double> aggregateCounter(const Run& run, Entries entries, std::uint32_t column) {
    return combineCounter(run, cellsOf(run, entries), column);
}

std::vector<std::optional<double>> aggregateCounters(const Run& run, Entries entries) {
    const auto cells = cellsOf(run, entries);
    std::vector<std::optional<double>> values(run.profile().counters.columnCount());
    for (std::uint32_t column = 0; column < values.size(); ++column) {
        values[column] = combineCounter(run, cells, column);
    }
    return values;
}

std::optional<double> totalStalls(const MetricValues& metrics) {
    std::optional<double> total;
    for (std::size_t reason = 0; reason < stallCount; ++reason) {
        if (const auto cycles = metrics[stallMetric(reason)]) {
            total = total.value_or(0) + *cycles;
        }
    }
    return total;
}

std::optional<std::size_t> topStall(const MetricValues& metrics) {
    std::optional<std::size_t> top;
    for (std::size_t reason = 0; reason < stallCount; ++reason) {
        if (!stallReasons()[reason].healthy &&
            metrics.raw(stallMetric(reason)) > (top ? metrics.raw(stallMetric(*top)) : 0)) {
            top = reason;
        }
    }
    return top;
}

} // namespace rafter
