#include "ui/table/Column.h"

#include "ui/look/Text.h"
#include "ui/table/ColumnKinds.h"

#include <algorithm>

namespace rafter {
namespace {

const QString counterPrefix = "counter:";

bool hasStalls(const Run& run) {
    for (std::size_t reason = 0; reason < stallCount; ++reason) {
        if (run.has(stallMetric(reason))) {
            return true;
        }
    }
    return false;
}

bool countsLaunches(const Profile& profile) {
    return profile.sums.empty() ||
           std::ranges::any_of(profile.sums, [](const auto& sum) { return sum.count.has_value(); });
}

std::string counterOf(const QString& id) {
    return id.mid(counterPrefix.size()).toStdString();
}

bool fills(const Run& run, const QString& id) {
    static const QStringList perLaunch{"launches", "mean_ns", "median_ns",
                                       "min_ns",   "max_ns",  "stddev_ns"};
    const auto& profile = run.profile();
    if (id.startsWith(counterPrefix)) {
        return profile.counters.findColumn(counterOf(id)) != none;
    }
    if (perLaunch.contains(id)) {
        return countsLaunches(profile);
    }
    if (id == "bound") {
        return run.has(Metric::ComputePct) || run.has(Metric::MemoryPct);
    }
    if (id == "stalls") {
        return hasStalls(run);
    }
    if (id == "config" || id == "limiter") {
        return !profile.configs.empty();
    }
    const auto metric = findMetric(id.toStdString());
    return !metric || run.has(*metric);
}

std::optional<Column> findColumn(const Query& query, const std::vector<Column>& general,
                                 const QString& id) {
    if (const auto found = std::ranges::find(general, id, &Column::id); found != general.end()) {
        return *found;
    }
    if (id.startsWith(counterPrefix)) {
        const auto& run = query.baseline && !fills(*query.run, id) ? *query.baseline : *query.run;
        return counterColumn(Quantity::ofCounter(run, counterOf(id)));
    }
    const auto metric = findMetric(id.toStdString());
    return metric ? std::optional(metricColumn(*metric)) : std::nullopt;
}

} // namespace

RowFacts::RowFacts(const ListedRows& allRows, const ListedRow& line)
    : rows(allRows), row(line), part(allRows.parts(line).back()) {
    if (row.kind == ListedRow::Kind::Group) {
        summary = summarise(rows.run(), rows.groupingOf(row), row.item);
        return;
    }
    const auto& compared = rows.pairOf(row);
    hasCurrent = !rows.currentEntries(row).empty();
    summary = hasCurrent ? compared.other->summary : compared.base->summary;
    pair = row.kind == ListedRow::Kind::Pair ? &compared : nullptr;
    baseline = rows.baselineEntries(row).empty() ? nullptr : &compared.base->summary;
}

TableKind tableKindOf(const Query& query) {
    if (query.baseline) {
        return TableKind::Comparison;
    }
    return query.run->hasCounters() ? TableKind::Counters : TableKind::Trace;
}

QStringList defaultColumnIds(TableKind kind) {
    switch (kind) {
    case TableKind::Counters:
        return {"launches",      "duration_ns", "time_share_pct",   "bound",
                "compute_pct",   "memory_pct",  "dram_bytes_per_s", "tensor_elapsed_pct",
                "occupancy_pct", "stalls"};
    case TableKind::Trace:
        return {"launches", "duration_ns", "time_share_pct",
                "mean_ns",  "category",    "theoretical_occupancy_pct",
                "limiter",  "waves"};
    default:
        return {"launches", "baseline_ns",   "duration_ns", "change_pct",
                "why",      "occupancy_pct", "stalls"};
    }
}

QString counterColumnId(std::string_view counter) {
    return counterPrefix + toQString(counter);
}

bool canFill(const Query& query, const QString& id) {
    return fills(*query.run, id) || (query.baseline && fills(*query.baseline, id));
}

std::vector<Column> columnsFor(const Query& query, const QStringList& ids) {
    const auto general = generalColumns(tableKindOf(query));
    const auto by = query.baseline ? GroupBy::Kernel : query.by;
    std::vector columns{nameColumn(by)};
    if (by == GroupBy::Config && !ids.contains("config")) {
        columns.push_back(*findColumn(query, general, "config"));
    }
    for (auto id : ids) {
        // A shape's name needs the room, and these tell of only one of its kernels.
        if (by == GroupBy::Shape &&
            QStringList{"limiter", "waves", "theoretical_occupancy_pct"}.contains(id)) {
            continue;
        }
        // A source without cycle counts has tensor activity in one form only.
        if (id == "tensor_elapsed_pct" && !canFill(query, id) &&
            !ids.contains("tensor_active_pct")) {
            id = "tensor_active_pct";
        }
        if (auto column = findColumn(query, general, id); column && canFill(query, id)) {
            columns.push_back(std::move(*column));
        }
        if (by == GroupBy::Range && id == "time_share_pct") {
            columns.push_back(parentShareColumn());
        }
        if (by == GroupBy::Shape && id == "time_share_pct" && !query.run->hasCounters()) {
            for (const auto metric : {Metric::FlopPerS, Metric::DramBytesPerS}) {
                // Only a shape's Summary holds what is modelled.
                columns.emplace_back(metricColumn(metric)).quantity.reset();
            }
        }
    }
    return columns;
}

RowOrder orderBy(const Column& column, bool ascending) {
    RowOrder order{column.id.toStdString(), ascending};
    if (column.numeric) {
        order.number = [column](const ListedRows& rows, const ListedRow& row) {
            return column.quantity && row.kind == ListedRow::Kind::Group
                       ? column.quantity->of(rows.run(), rows.currentEntries(row))
                       : column.cell(RowFacts(rows, row)).number;
        };
    } else {
        order.text = [column](const ListedRows& rows, const ListedRow& row) {
            const auto cell = column.cell(RowFacts(rows, row));
            return cell.tone == Cell::Tone::Muted ? "" : cell.text.toCaseFolded().toStdString();
        };
    }
    return order;
}

std::vector<Cell> cellsOf(const ListedRows& rows, const ListedRow& row,
                          const std::vector<Column>& columns) {
    const RowFacts facts(rows, row);
    std::vector<Cell> cells;
    cells.reserve(columns.size());
    for (const auto& column : columns) {
        cells.push_back(column.cell(facts));
    }
    return cells;
}

} // namespace rafter
