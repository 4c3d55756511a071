#include "ui/charts/kinds/ChartFields.h"

#include "model/base/Utf8.h"
#include "model/profile/metrics/Catalogue.h"
#include "ui/charts/kinds/RunCaptions.h"

#include <algorithm>

namespace rafter {
namespace {

std::string cellText(const ChartTable::Cell& cell, Unit unit) {
    if (const auto* number = std::get_if<std::optional<double>>(&cell)) {
        return *number ? formatQuantity(*number, unit) : "";
    }
    return std::get<std::string>(cell);
}

bool isEstimate(const Field& field, const Side& side) {
    return field.metric && side.metrics()[*field.metric] &&
           side.metrics().isEstimate(*field.metric);
}

ChartFields withCommonFields(const ChartFields& fields) {
    ChartFields all{fieldOf(Quantity::ofTime("launches")), fieldOf(Quantity::ofTime("duration_ns")),
                    fieldOf(Quantity::ofTime("time_share_pct"))};
    for (const auto& field : fields) {
        if (std::ranges::find(all, field.id, &Field::id) == all.end()) {
            all.push_back(field);
        }
    }
    return all;
}

} // namespace

Field fieldOf(const Quantity& quantity) {
    return {
        quantity.name(), quantity.title(), quantity.unit(),
        [quantity](const Side& side) { return quantity.of(*side.run, side.entries, side.summary); },
        findMetric(quantity.name())};
}

Field metricField(Metric metric) {
    return fieldOf(Quantity(metric));
}

std::string estimatedFields(const Side& side, const ChartFields& fields) {
    std::string ids;
    for (const auto& field : fields) {
        if (isEstimate(field, side)) {
            ids += (ids.empty() ? "" : " ") + field.id;
        }
    }
    return ids;
}

void tabulate(const Subjects& subjects, const ChartFields& fields, ChartData& data) {
    const auto all = withCommonFields(fields);
    data.table.columns = {"run", "name", "label"};
    for (const auto& field : all) {
        data.table.columns.push_back(field.id);
    }
    data.table.columns.emplace_back("estimated");
    if (subjects.hiddenCount > 0) {
        data.notes.push_back("Left out: " + subjects.counted(subjects.hiddenCount) + '.');
    }
    for (const auto& subject : subjects.list) {
        ChartItem item{.label = subject.label};
        for (const auto& side : subject.sides) {
            if (!side) {
                continue;
            }
            (&side == &subject.sides.back() ? item.entries : item.baseEntries) = side->entries;
            std::vector<ChartTable::Cell> row{side->run->label(), subject.name, subject.label};
            for (const auto& field : all) {
                row.push_back(field.value(*side));
            }
            row.emplace_back(estimatedFields(*side, all));
            data.table.rows.push_back(std::move(row));
        }
        data.items.push_back(std::move(item));
    }
}

std::string describeSide(const Subject& subject, std::size_t side, const ChartFields& fields) {
    const auto& launches = *subject.sides[side];
    auto text = subject.depth > 0 ? elideMiddle(subject.name, longestLabel) : subject.label;
    if (subject.sides.size() > 1) {
        text += '\n' + sideLetter(side) + ": " + launches.run->label();
    }
    for (const auto& field : withCommonFields(fields)) {
        const auto value = field.label.empty() ? "" : cellText(field.value(launches), field.unit);
        if (!value.empty()) {
            text += '\n' + field.label + ": " + value +
                    (isEstimate(field, launches) ? " (estimated)" : "");
        }
    }
    return text;
}

} // namespace rafter
