#pragma once

#include "ui/charts/kinds/ChartFields.h"

// What all bubble charts share.
namespace rafter {

Subjects bubbleSubjects(const ChartInput& input);
/// With their work from shapes. Where the input's grouping would split an operator's call, by
/// shape.
Subjects modelledSubjects(const ChartInput& input);

/// A side's bubble with its place and tie, or none if it lacks the values. Without a colour, it
/// gets that of its occupancy.
using PlaceBubble = std::function<std::optional<Bubble>(const Side&)>;

/// A bubble at (x, y). If one of them is NaN it goes into a margin, and if both are there is none.
std::optional<Bubble> bubbleAt(double x, double y);

/// Completes `data` with `plot` and its bubbles, the legend, the numbers, and notes on what is left
/// out. If there is no bubble, `data` stays empty.
void fillBubbles(const Subjects& subjects, ChartFields fields, BubblePlot plot,
                 const PlaceBubble& place, ChartData& data);

/// The longest side of each GPU model, and the words that tell it apart if there are several.
std::vector<std::pair<const Side*, std::string>> sidesByDevice(const Subjects& subjects);

} // namespace rafter
