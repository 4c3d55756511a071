#include "ui/table/ColumnKinds.h"

#include "ui/look/Text.h"
#include "ui/table/SummaryCells.h"

#include <array>

namespace rafter {
namespace {

Cell comparedNameCell(const ListedRows& rows, const ListedRow& row) {
    const auto& pair = rows.pairOf(row);
    if (row.kind == ListedRow::Kind::Pair) {
        return {.text = toQString(pair.shortName), .tooltip = toQString(pair.name)};
    }
    const auto& side = row.kind == ListedRow::Kind::Baseline ? *pair.base : *pair.other;
    return {.text = toQString(rows.parts(row).front().run->label()),
            .detail = toQString(side.summary.shortName),
            .tooltip = toQString(side.summary.name)};
}

Cell groupNameCell(const ListedRows& rows, const ListedRow& row) {
    const auto& profile = rows.run().profile();
    const auto by = rows.groupingOf(row).by;
    const auto& group = rows.groupOf(row);
    Cell cell{.text = toQString(groupShortName(rows.run(), by, group)),
              .tooltip = toQString(groupName(rows.run(), by, group))};
    if (by == GroupBy::Range && group.key != none) {
        cell.text = toQString(profile.ranges[group.key].name);
    } else if (by == GroupBy::Launch) {
        const auto entry = rows.currentEntries(row).front();
        const auto config = profile.launches.config[entry];
        cell.detail = QString("#%1").arg(entry);
        if (row.depth > 0) {
            cell.text = "Launch " + cell.detail;
            cell.detail = config == none ? "" : toQString(describeConfig(profile.configs[config]));
        }
    }
    return cell;
}

/// Shorter than the catalogue's label, for the columns that are shown at first.
QString metricTitle(Metric metric) {
    switch (metric) {
    case Metric::TensorElapsedPct:
        return "Tensor";
    case Metric::DramBytesPerS:
        return "DRAM rate";
    case Metric::TheoreticalOccupancyPct:
        return "Theor. occ.";
    default:
        return toQString(info(metric).label);
    }
}

} // namespace

Cell nameCell(const ListedRows& rows, const ListedRow& row) {
    auto cell =
        row.kind == ListedRow::Kind::Group ? groupNameCell(rows, row) : comparedNameCell(rows, row);
    cell.indent = row.depth;
    if (row.branch != ListedRow::Branch::Leaf) {
        cell.isOpen = row.branch == ListedRow::Branch::Open;
    }
    return cell;
}

Column nameColumn(GroupBy by) {

    return {.id = "name",
            .title = toQString(isOfKernels(by) ? info(by).subject : info(by).label),
            .numeric = false,
            .cell = [](const RowFacts& facts) { return nameCell(facts.rows, facts.row); },
            .stretches = true};
}

Column quantityColumn(const Quantity& quantity) {
    const auto cell = [quantity](const RowFacts& facts) {
        const auto value = quantity.of(*facts.part.run, facts.part.entries, facts.summary);
        return Cell{.text = toQString(quantity.format(value)),
                    .number = value,
                    .tone = value ? Cell::Tone::Plain : Cell::Tone::Muted,
                    .barPct = quantity.unit() == Unit::Percent ? value : std::nullopt};
    };
    return {toQString(quantity.name()),
            toQString(quantity.title()),
            toQString(quantity.help()),
            true,
            cell,
            quantity};
}

Column metricColumn(Metric metric) {
    auto column = quantityColumn(Quantity(metric));
    column.help.prepend(column.title + ". ");
    column.title = metricTitle(metric);
    column.cell = [metric, unit = info(metric).unit](const RowFacts& facts) {
        auto made = metricCell(facts.summary, metric);
        if (facts.baseline && facts.hasCurrent) {
            const auto before = facts.baseline->metrics[metric];
            made.baselineBarPct = unit == Unit::Percent ? before : std::nullopt;
            made.tooltip = quantityText(before, unit) + " → " + made.text;
        }
        return made;
    };
    return column;
}

Column counterColumn(const Quantity& counter) {
    auto column = quantityColumn(counter);
    column.id = counterColumnId(counter.name());
    column.help.prepend(column.title + '\n');
    return column;
}

Column parentShareColumn() {
    return {.id = "parent_share_pct",
            .title = "Of parent",
            .help = "The range's share of the GPU time of the range around it.",
            .cell = [](const RowFacts& facts) {
                const auto& group = facts.rows.groupOf(facts.row);
                if (group.parent == none) {
                    return Cell{};
                }
                const auto& parent = facts.rows.groupingOf(facts.row).groups[group.parent];
                return barCell(known(100 * group.durationNs / parent.durationNs));
            }};
}

} // namespace rafter
