#pragma once

#include "ui/charts/kinds/ChartFields.h"

// What all bar charts share.
namespace rafter {

/// How many rows the input asks for, of which each takes `linesPerRow`.
std::size_t rowsWanted(const ChartInput& input, std::size_t linesPerRow);
Subjects barSubjects(const ChartInput& input, GroupBy by);

/// The bars of one side, and the words beside them. No bars if it lacks the values.
struct SideBars {
    std::vector<Bar> bars;
    std::string note;
};

using MakeBars = std::function<SideBars(const Subject&, const Side&)>;

/// Whether a comparison draws the base's bars paler. Not where many hues must be matched.
enum class Baseline { Faded, Plain };

/// Completes `data` with `plot`, a row for each subject, and the numbers. A comparison's rows hold
/// the bars of both sides. If there is no bar, `data` stays empty.
void fillBars(const Subjects& subjects, const ChartFields& fields, BarPlot plot,
              const MakeBars& make, Baseline baseline, ChartData& data);

} // namespace rafter
