#include "model/import/formats/ncu_csv/LaunchRows.h"

#include "model/import/shared/text/Spelling.h"
#include "model/profile/metrics/SpareCounters.h"

#include <algorithm>
#include <deque>
#include <thread>

namespace rafter::ncu_csv {
namespace {

using namespace text;

constexpr std::size_t cellsInBatch = 500'000;
constexpr std::size_t cellsWorthAThread = 25'000;
constexpr std::size_t mostRowsInBatch = 4'096;
/// On a narrower page, leaving out spare counters saves nothing, and might leave none.
constexpr std::size_t widePage = 500;

/// Empty for a column that is no metric. Those that hold paths and host names never get further.
std::string metricOf(const Heading& heading) {
    if (LaunchColumns::describesLaunch(heading) || listsOtherMetrics(heading.label)) {
        return {};
    }
    auto name = metricNameOf({.label = heading.label, .isPercent = heading.unit.base == "%"});
    return isOneOf(heading.key, {"kernelname", "processid", "processname", "hostname"}) ? "" : name;
}

} // namespace

bool LaunchRows::fits(const Columns& columns) {
    return columns.has({"processid"}) || std::ranges::any_of(columns, [](const Heading& heading) {
               const auto name = holds(heading.label, "(") ? "" : metricOf(heading);
               return holds(name, "__") && (holds(name, ".") || name.starts_with("launch__"));
           });
}

LaunchRows::LaunchRows(TextSource& source, const Columns& columns, PrintedLaunches& launches)
    : m_source(source), m_columns(columns), m_launches(launches), m_launchColumns(columns),
      m_metricOfCell(columns.size()) {
    const bool leavesSpares = !source.options().keepSpareCounters && columns.size() > widePage;
    for (Column column = 0; column < columns.size(); ++column) {
        if (const auto name = metricOf(columns[column]); !name.empty()) {
            if (leavesSpares && isSpareCounter(name)) {
                continue;
            }
            const auto& unit = columns[column].unit;
            const auto metric = m_metricOfCell[column] = launches.metric(name, unit);
            m_metrics.push_back(
                {column, metric.column, static_cast<std::int16_t>(unit.exponent),
                 metric.isDuration || metric.isSharedMemorySize || unit.factor != 1});
        } else if (const auto key = lowerCase(columns[column].label);
                   (holds(key, ".sum") || holds(key, ".avg")) && holds(key, " ")) {
            source.warn("unknown_columns",
                        "The heading " + cited(columns[column].label) +
                            " was retyped and names no metric, so its column was left out. Keep "
                            "the headings as ncu writes them.");
        }
    }
    m_counterCount = launches.counters().columnCount();
    if (m_metrics.empty()) {
        source.warn("no_metrics", "No column has the name of a metric, such as "
                                  "gpu__time_duration.sum. Keep the headings as ncu writes them.");
    }
}

Cells* LaunchRows::add(const Row& row) {
    if (m_filling.size * m_columns.size() >= cellsInBatch || m_filling.size == mostRowsInBatch) {
        startBatch();
    }
    auto* launch = m_launchColumns.start(row, m_launches, m_source);
    if (launch == nullptr ||
        !m_source.within(limits::values, m_launches.launches().size() * m_counterCount)) {
        return nullptr;
    }
    launch->valueCount = m_metrics.size() + 1;
    if (m_filling.size == m_filling.rows.size()) {
        m_filling.rows.emplace_back();
    }
    auto& pending = m_filling.rows[m_filling.size++];
    pending.line = row.line();
    pending.counterRow = launch->facts.counterRow;
    // Allocated here, because the heaps of other threads grow in small and costly steps.
    pending.values.reserve(m_counterCount);
    return &pending.cells;
}

NumberReader LaunchRows::readPlainCells() {
    NumberReader numbers(DecimalMark::Detect);
    for (auto index = m_nextRow++; index < m_started.size; index = m_nextRow++) {
        auto& row = m_started.rows[index];
        row.values.assign(m_counterCount, missing);
        row.leftOver.clear();
        const std::span cells(row.cells.values);
        const std::span values(row.values);
        for (const auto& [column, counter, exponent, needsCare] : m_metrics) {
            const auto cell = cells[column];
            if ((needsCare || !numbers.readPlain(cell, exponent, values[counter])) &&
                !cell.empty() && cell != "no data") {
                row.leftOver.push_back(column);
            }
        }
    }
    return numbers;
}

void LaunchRows::startBatch() {
    finishBatch();
    std::swap(m_filling, m_started);
    m_nextRow = 0;
    const auto threads = std::min<std::size_t>(
        m_started.size * m_metrics.size() / cellsWorthAThread, std::thread::hardware_concurrency());
    while (m_workers.size() + 1 < threads) {
        m_workers.push_back(std::async(&LaunchRows::readPlainCells, this));
    }
}

void LaunchRows::finishBatch() {
    m_source.numbers().takePlainEvidence(readPlainCells());
    for (auto& worker : std::exchange(m_workers, {})) {
        m_source.numbers().takePlainEvidence(worker.get());
    }
    for (auto& row : std::span(m_started.rows).first(std::exchange(m_started.size, 0))) {
        for (const auto column : row.leftOver) {
            const auto& metric = m_metricOfCell[column];
            row.values[metric.column] = m_launches.read(
                metric, row.cells.values[column], m_columns[column].unit, row.counterRow, row.line);
        }
        m_launches.counters().setNumbers(row.counterRow, std::exchange(row.values, {}));
    }
}

void LaunchRows::flush() {
    startBatch();
    finishBatch();
}

void readTransposed(TextSource& source, const Line& nameLine, PrintedLaunches& launches) {
    Table table(source, nameLine);
    std::deque<std::string> storage;
    std::vector<std::vector<std::string_view>> byLaunch(table.columns().size());
    table.expectNoUnitsRow();
    source.seek(source.text().begin(), 1);
    while (const auto line = source.next()) {
        const auto row = table.read(*line);
        if (row && source.within(limits::columns, byLaunch[0].size())) {
            for (Column column = 0; column < byLaunch.size(); ++column) {
                byLaunch[column].emplace_back(storage.emplace_back(row->text(column)));
            }
        }
    }
    if (byLaunch.empty()) {
        return;
    }
    Columns columns(byLaunch.front(), BytePrefixes::Decimal);
    if (!LaunchColumns(columns).hasName() || !LaunchRows::fits(columns)) {
        return;
    }
    // A raw page that was turned over has its units where the first launch would be.
    const bool hasUnits = byLaunch.size() > 2 && table.columns()[1].label.empty();
    for (Column column = 0; hasUnits && column < columns.size(); ++column) {
        columns.offerUnit(column, parseUnit(byLaunch[1][column]));
    }
    LaunchRows rows(source, columns, launches);
    for (const auto& cells : std::span(byLaunch).subspan(hasUnits ? 2 : 1)) {
        if (auto* place = rows.add(Row(source, columns, cells, nameLine))) {
            place->values = cells;
        }
    }
    rows.flush();
}

} // namespace rafter::ncu_csv
