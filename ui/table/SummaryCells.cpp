#include "ui/table/SummaryCells.h"

#include "model/analysis/Aggregate.h"
#include "model/profile/metrics/Catalogue.h"
#include "ui/look/Text.h"

namespace rafter {

Cell metricCell(const Summary& summary, Metric metric) {
    const auto value = summary.metrics[metric];
    const auto unit = info(metric).unit;
    auto cell = unit == Unit::Percent ? barCell(value) : quantityCell(value, unit);
    if (value && summary.metrics.isEstimate(metric)) {
        cell.text.prepend("≈ ");
        cell.tooltip = "An estimate, not a measurement.";
    }
    return cell;
}

Cell boundCell(const Summary& summary) {
    return textCell(summary.bound == Bound::Unknown ? "" : toQString(boundLabel(summary.bound)));
}

Cell configCell(const Run& run, const Summary& summary) {
    return textCell(summary.config == none
                        ? ""
                        : toQString(describeConfig(run.profile().configs[summary.config])));
}

Cell limiterCell(const Summary& summary) {
    return textCell(summary.occupancy ? toQString(limiterLabel(*summary.occupancy)) : "");
}

Cell stallsCell(const Summary& summary) {
    const auto top = topStall(summary.metrics);
    auto cell = textCell(top ? toQString(stallReasons()[*top].label) : "");
    cell.stalls = stallShares(summary.metrics);
    cell.tooltip = describeStalls(cell.stalls);
    return cell;
}

} // namespace rafter
