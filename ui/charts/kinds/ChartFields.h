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
};

using ChartFields = std::vector<Field>;

Field fieldOf(const Quantity& quantity);
Field metricField(Metric metric);

/// Sets the items and the table of `data`. Names, launches and time come before `fields`.
void tabulate(const Subjects& subjects, const ChartFields& fields, ChartData& data);

/// The tooltip of one side: the subject's label, its time, and the fields that it has.
std::string describeSide(const Subject& subject, std::size_t side, const ChartFields& fields);

/// How a comparison's charts call its two runs: "A" and "B".
std::string sideLetter(std::size_t side);

} // namespace rafter
