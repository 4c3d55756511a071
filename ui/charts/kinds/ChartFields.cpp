#include "ui/charts/kinds/ChartFields.h"

#include "model/base/Utf8.h"
#include "model/profile/metrics/Catalogue.h"

#include <algorithm>

namespace rafter {
namespace {

std::string cellText(const ChartTable::Cell& cell, Unit unit) {
    if (const auto* number = std::get_if<std::optional<double>>(&cell)) {
        return *number ? formatQuantity(*number, unit) : "";
    }
    return std::get<std::string>(cell);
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
    return {quantity.name(), quantity.title(), quantity.unit(), [quantity](const Side& side) {
                return quantity.of(*side.run, side.entries, side.summary);
            }};
}

Field metricField(Metric metric) {
    return fieldOf(Quantity(metric));
}

void tabulate(const Subjects& subjects, const ChartFields& fields, ChartData& data) {
    const auto all = withCommonFields(fields);
    data.table.columns = {"run", "name", "label"};
    for (const auto& field : all) {
        data.table.columns.push_back(field.id);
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
            text += '\n' + field.label + ": " + value;
        }
    }
    return text;
}

std::string sideLetter(std::size_t side) {
    return side == 0 ? "A" : "B";
}

} // namespace rafter
