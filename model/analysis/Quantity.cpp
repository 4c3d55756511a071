#include "model/analysis/Quantity.h"

#include "model/analysis/Aggregate.h"
#include "model/analysis/CounterHelp.h"
#include "model/profile/metrics/Catalogue.h"

#include <algorithm>
#include <cmath>

namespace rafter {
namespace {

std::optional<double> kernelTimeNs(const Run& run, Entries entries) {
    return totalDurationNs(run.profile(), entries);
}

std::optional<double> firstStartNs(const Run& run, Entries entries) {
    std::optional<double> first;
    for (const auto entry : entries) {
        if (const auto start = run.profile().launches.startNs[entry]; start != noTime) {
            first = std::min(static_cast<double>(start), first.value_or(HUGE_VAL));
        }
    }
    return first;
}

Unit unitOfCounter(std::string_view unit) {
    return unit == "%"        ? Unit::Percent
           : unit == "ns"     ? Unit::Nanoseconds
           : unit == "byte"   ? Unit::Bytes
           : unit == "byte/s" ? Unit::BytesPerSecond
           : unit == "hz"     ? Unit::Hertz
                              : Unit::Count;
}

} // namespace

Quantity::Quantity(std::string name, std::string title, std::string help, Unit unit,
                   Measure measure, Read read)
    : m_name(std::move(name)), m_title(std::move(title)), m_help(std::move(help)), m_unit(unit),
      m_measure(std::move(measure)), m_read(std::move(read)) {}

Quantity::Quantity(Metric metric)
    : Quantity(
          info(metric).id, info(metric).label, info(metric).help, info(metric).unit,
          [metric](const Run& run, Entries entries) {
              return aggregateMetric(run, entries, metric);
          },
          [metric](const Summary& row) { return row.metrics[metric]; }) {}

Quantity Quantity::ofCounter(const Run& run, const std::string& name) {
    const auto& counters = run.profile().counters;
    const auto column = counters.findColumn(name);
    const std::string unit(column == none ? "" : unitOfColumn(counters, column));
    Quantity quantity(name, name, explainCounter(name), unitOfCounter(unit),
                      [name](const Run& in, Entries entries) {
                          const auto found = in.profile().counters.findColumn(name);
                          return found == none ? std::nullopt
                                               : aggregateCounter(in, entries, found);
                      });
    quantity.m_counterUnit = unit;
    return quantity;
}

std::span<const Quantity> Quantity::timeFigures() {
    const auto ofLaunch = [](const char* name, const char* title, const char* help,
                             std::optional<double> DurationStats::* field) {
        return Quantity(
            name, title, help, Unit::Nanoseconds,
            [field](const Run& run, Entries entries) {
                return durationStats(run.profile(), entries).*field;
            },
            [field](const Summary& row) { return row.duration.*field; });
    };
    static const std::array figures{
        Quantity(
            "launches", "Calls", "How often it was launched.", Unit::Count,
            [](const Run& run, Entries entries) {
                return std::optional<double>(countLaunches(run.profile(), entries));
            },
            [](const Summary& row) { return std::optional<double>(row.launches); }),
        Quantity("duration_ns", "Time", "The GPU time of all launches together.", Unit::Nanoseconds,
                 kernelTimeNs, &Summary::durationNs),
        Quantity(
            "time_share_pct", "Share",
            "The share of the whole run's kernel time, whatever the filter.", Unit::Percent,
            [](const Run& run, Entries entries) {
                return known(100 * kernelTimeNs(run, entries).value_or(missing) /
                             run.durationNs().value_or(missing));
            },
            &Summary::timeSharePct),
        ofLaunch("mean_ns", "Mean", "The mean time of a launch.", &DurationStats::meanNs),
        ofLaunch("median_ns", "Median", "The median time of a launch.", &DurationStats::medianNs),
        ofLaunch("min_ns", "Shortest", "The time of the shortest launch.", &DurationStats::minNs),
        ofLaunch("max_ns", "Longest", "The time of the longest launch.", &DurationStats::maxNs),
        ofLaunch("stddev_ns", "Std. dev.", "The standard deviation of a launch's time.",
                 &DurationStats::stddevNs),
        Quantity("start_ns", "Start", "When the first launch began, on the capture's clock.",
                 Unit::Nanoseconds, firstStartNs),
    };
    return figures;
}

const Quantity& Quantity::ofTime(std::string_view name) {
    return *std::ranges::find(timeFigures(), name, &Quantity::name);
}

Result<Quantity> Quantity::find(const Run& run, const std::string& name) {
    if (std::ranges::count(timeFigures(), name, &Quantity::name) > 0) {
        return ofTime(name);
    }
    const auto metric = findMetric(name);
    const bool isCounter = run.profile().counters.findColumn(name) != none;
    if (metric && (!isCounter || info(*metric).id == name)) {
        Quantity quantity(*metric);
        quantity.m_name = name;
        return quantity;
    }
    if (isCounter) {
        return ofCounter(run, name);
    }
    return fail("there is no metric \"" + name + '"', "`rafter metrics FILE` lists the names.",
                run.label());
}

std::string Quantity::format(std::optional<double> value) const {
    return m_counterUnit ? formatCounter(value, *m_counterUnit) : formatQuantity(value, m_unit);
}

} // namespace rafter
