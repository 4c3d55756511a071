#include "model/import/formats/ncu/PrintedLaunches.h"

#include "model/base/Utf8.h"
#include "model/import/shared/text/Spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter {

using namespace text;

PrintedLaunches::PrintedLaunches(TextSource& source) : m_source(source) {
    source.numbers().habits.neverThreeDecimals = true;
    m_builder.profile().capture = {.tool = "ncu", .settings = {{"timing", "replayed"}}};
}

PrintedLaunch& PrintedLaunches::start(std::string_view kernelName) {
    m_runs += std::exchange(m_runHasLaunches, true) ? 0 : 1;
    m_source.within(limits::nameLength, kernelName.size());
    auto& launch = m_launches.emplace_back();
    launch.name = kernelName;
    launch.facts.counterRow = counters().addRow();
    return launch;
}

std::uint32_t PrintedLaunches::range(std::span<const std::string> path) {
    auto range = none;
    if (m_source.within(limits::nesting, path.size())) {
        for (const auto& name : path) {
            const bool usable = !name.empty() && m_source.within(limits::nameLength, name.size());
            range = usable ? m_builder.range(range, name) : range;
        }
    }
    return range;
}

PrintedMetric PrintedLaunches::metric(const std::string& name, const PrintedUnit& unit) {
    m_source.within(limits::nameLength, name.size());
    m_source.within(limits::columns, counters().columnCount());
    const bool isWhole = name.ends_with(".sum") || name.starts_with("device__") ||
                         (name.starts_with("launch__") && !holds(name, "waves"));
    return {
        .column = counters().addColumn(printableUtf8(name), printableUtf8(unit.base)),
        .isDuration = name.starts_with("gpu__time_duration"),
        .isSharedMemorySize = name.starts_with("launch__shared_mem"),
        .isNumeric = holds(name, ".") && !holds(name, ":") && !holds(name, " "),
        .expect = isWhole ? Expect::Whole : Expect::Any,
    };
}

double PrintedLaunches::read(const PrintedMetric& metric, std::string_view cell,
                             const PrintedUnit& unit, std::uint32_t row, const Line& line) {
    cell = trimmed(cell);
    const auto& name = counters().name(metric.column);
    const auto quantity = m_source.numbers().read(cell, unit, metric.expect, line.number);
    if (!quantity) {
        if (isMissing(cell)) {
            return missing;
        }
        if (metric.isNumeric) {
            m_source.warnUnreadable(line, cell, name);
        } else {
            counters().setText(row, metric.column, printableUtf8(cell));
        }
        return missing;
    }
    if (metric.isDuration && quantity->unit.base.empty()) {
        m_source.warn("assumed_units", "The file gives no unit for its durations. They were taken "
                                       "as nanoseconds, and other values as in base units.");
    } else if (metric.isDuration && (!quantity->unit.isTime() || quantity->value < 0)) {
        m_source.warnUnreadable(line, fmt::format("{} {}", cell, unit.base), name);
        return missing;
    }
    // ncu prints at least two decimals, whatever a spreadsheet has left of them.
    const double step = std::min(quantity->step, std::pow(10.0, quantity->unit.exponent - 2));
    return metric.isSharedMemorySize && step > 1 ? roundestSize(quantity->value, step)
                                                 : quantity->value;
}

void PrintedLaunches::add(PrintedLaunch& launch, const MetricRow& row, const Line& line) {
    const auto shown = m_shown.intern(fmt::format("{}\n{}\n{}", row.table, row.label, row.unit));
    if (shown == m_metricOfShown.size()) {
        const auto unit = parseUnit(row.unit);
        auto name = metricNameOf({row.table, row.label, unit.base == "%"});
        if (name.empty()) {
            name = row.table.empty() ? row.label : fmt::format("{}: {}", row.table, row.label);
        }
        m_metricOfShown.emplace_back(metric(name, unit), unit);
    }
    const auto& [printed, unit] = m_metricOfShown[shown];
    const auto counterRow = launch.facts.counterRow;
    ++launch.valueCount;
    if (counters().value(counterRow, printed.column) ||
        !m_source.within(limits::values, m_launches.size() * counters().columnCount())) {
        return;
    }
    counters().set(counterRow, printed.column, read(printed, row.value, unit, counterRow, line));
    if (printed.isDuration && launch.facts.sum) {
        launch.facts.sum->minNs = known(read(printed, row.minimum, unit, counterRow, line));
        launch.facts.sum->maxNs = known(read(printed, row.maximum, unit, counterRow, line));
    }
}

void PrintedLaunches::startRun() {
    m_runHasLaunches = false;
}

void PrintedLaunches::noteMessage(std::string_view line) {
    if (holds(line, "without fixed GPU frequencies") || holds(line, "with unmodified GPU clocks")) {
        m_builder.profile().capture.settings["clock_control"] = "none";
        m_source.warn("clocks_unlocked", std::string(unlockedClocksMessage));
    } else if (holds(line, "with uncontrolled GPU caches")) {
        m_builder.profile().capture.settings["cache_control"] = "none";
    } else if (line.starts_with("==ERROR==")) {
        m_source.warn("profiler_error",
                      "The log has an ==ERROR== line from ncu, so launches may be missing.");
    }
}

/// A file cut at a line end shows it only by a last launch with fewer metrics than any other.
void PrintedLaunches::dropCutOffLaunch() {
    if (m_launches.empty()) {
        return;
    }
    const auto& last = m_launches.back();
    const std::span others(m_launches.begin(), m_launches.end() - 1);
    const auto duration = counters().findColumn("gpu__time_duration.sum");
    const bool lacksDuration =
        duration != none && !counters().value(last.facts.counterRow, duration);
    const bool isShort =
        !others.empty() && m_runs == 1 &&
        last.valueCount < std::ranges::min(others, {}, &PrintedLaunch::valueCount).valueCount;
    if (isShort && !m_source.isCutOff()) {
        m_source.warn("truncated", "The last launch has fewer metrics than the others, so the file "
                                   "seems to be cut off.");
    }
    if (m_source.isCutOff() && (last.valueCount == 0 || (lacksDuration && isShort))) {
        m_launches.pop_back();
    }
}

Profile PrintedLaunches::finish() && {
    dropCutOffLaunch();
    for (auto& launch : m_launches) {
        launch.facts.kernel = m_builder.kernel(launch.name);
        launch.facts.deviceName = launch.deviceName;
        addNcuLaunch(m_builder, launch.facts);
    }
    m_source.warnOfRuns(m_runs);
    return std::move(m_builder).finish();
}

} // namespace rafter
