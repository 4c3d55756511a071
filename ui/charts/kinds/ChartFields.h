#pragma once

#include "model/analysis/Quantity.h"
#include "model/base/Units.h"
#include "ui/charts/kinds/Subjects.h"

#include <functional>

namespace rafter {

/// One value that a chart shows: a column of its numbers, and a line of its tooltips.
struct Field {
    std::string id;
    std::string label; ///< Empty to keep it out of tooltips.
    Unit unit = Unit::Ratio;
    std::function<ChartTable::Cell(const Side&)> value;
    std::optional<Metric> metric;
};

using ChartFields = std::vector<Field>;

Field fieldOf(const Quantity& quantity);
Field metricField(Metric metric);

/// The ids of the fields whose values are estimates, with spaces between them.
std::string estimatedFields(const Side& side, const ChartFields& fields);

/// Sets the items and the table of `data`, and notes what is hidden. Names, launches and time come
/// before `fields`.
void tabulate(const Subjects& subjects, const ChartFields& fields, ChartData& data);

/// The tooltip of one side: the subject's label, its time, and the fields that it has.
std::string describeSide(const Subject& subject, std::size_t side, const ChartFields& fields);

} // namespace rafter
