#pragma once

#include "ui/charts/kinds/ChartFields.h"

// What can go on an axis of the scatter chart.
namespace rafter {

/// By its name in ChartOptions. Empty if it is neither in the catalogue nor a counter of the input.
std::optional<Quantity> scatterQuantity(const ChartInput& input, const std::string& name);

/// The names on the x and the y axis: those of the options, or defaults that the input holds.
std::array<std::string, 2> scatterNames(const ChartInput& input);

/// The name and the label of all that the input holds, raw counters last.
std::vector<std::pair<std::string, std::string>> scatterChoices(const ChartInput& input);

} // namespace rafter
