#pragma once

#include "model/base/Units.h"
#include "ui/charts/kinds/Charts.h"

// What a chart says of the runs that it is drawn from.
namespace rafter {

/// The run, or a comparison's two with the base first.
std::vector<const Run*> runsOf(const ChartInput& input);

/// What the figure calls each run of the input, a trend's too. A label may be empty.
std::vector<std::string> allRunLabels(const ChartInput& input);
/// Those of runsOf() the input.
std::vector<std::string> runLabelsOf(const ChartInput& input);

/// Whether any of the runs has the metric.
bool holds(const ChartInput& input, Metric metric);

/// With the command that records them; empty for a GPU that Rafter cannot record.
std::string adviceToCollect(const ChartInput& input, const std::vector<Metric>& metrics);
/// Empty if the input holds them all.
std::optional<Unavailable> require(const ChartInput& input, std::vector<Metric> metrics);

/// Empty if a run can be grouped so.
std::optional<Unavailable> requireGrouping(const ChartInput& input, GroupBy by);

/// "unet3d · NVIDIA H100 · 125 launches · 1.14 ms"
std::string describeSource(const ChartInput& input);

/// A comparison's two runs, with these marks.
void addRunLegend(const std::vector<std::string>& labels, LegendEntry::Mark base,
                  LegendEntry::Mark other, ChartData& data);
/// How a comparison's charts call its two runs: "A" and "B".
std::string sideLetter(std::size_t side);
/// A sentence, if a run's units were inferred or look wrong.
std::optional<std::string> unitCaveat(const ChartInput& input);

/// A multiple of a base unit.
struct DisplayUnit {
    double size = 1;
    std::string symbol;
};

/// The smallest multiple in which `largest` is under 10,000.
DisplayUnit displayUnit(Unit unit, double largest);

/// "Time (µs)". Times and rates are marked where the file's units were inferred.
std::string axisTitle(const ChartInput& input, std::string_view label, Unit unit,
                      std::string_view symbol);

std::string capitalised(std::string_view text);

/// "a, b and c"
std::string listInWords(const std::vector<std::string>& words);

} // namespace rafter
