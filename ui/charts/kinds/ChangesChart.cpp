#include "ui/charts/kinds/Bars.h"
#include "ui/charts/kinds/RunCaptions.h"

#include <algorithm>

namespace rafter {
namespace {

enum ChangeSeries : std::size_t { LessTime, MoreTime, SameSpeed, OffTheScale };

/// An added or removed kernel that dwarfs all other changes by this factor is cut off.
constexpr double dwarfingFactor = 10;

/// Empty if a run has the subject but not its time.
std::optional<double> changeNs(const Subject& subject, double stepRatio) {
    const auto timeOf = [](const std::optional<Side>& side) {
        return side ? side->summary.durationNs.value_or(missing) : 0;
    };
    return known(timeOf(subject.sides[1]) / stepRatio - timeOf(subject.sides[0]));
}

/// The longest bar that is drawn.
double scaleEndNs(const Subjects& subjects, double stepRatio) {
    double largest = 0;
    double largestOfPairs = 0;
    for (const auto& subject : subjects.list) {
        const double change = std::abs(changeNs(subject, stepRatio).value_or(0));
        largest = std::max(largest, change);
        if (subject.sides[0] && subject.sides[1]) {
            largestOfPairs = std::max(largestOfPairs, change);
        }
    }
    return largestOfPairs > 0 && subjects.list.size() > 2 &&
                   largest > dwarfingFactor * largestOfPairs
               ? 1.25 * largestOfPairs
               : largest;
}

BarRow changeRow(const Subject& subject, double stepRatio, double endNs, double unitSize) {
    Bar bar;
    for (std::size_t side = 0; side < 2; ++side) {
        if (subject.sides[side]) {
            const auto text = describeSide(subject, side, {});
            bar.tooltip += bar.tooltip.empty() ? text : text.substr(text.find('\n'));
        }
    }
    const auto change = changeNs(subject, stepRatio);
    if (!change) {
        return {.bars = {bar}, .notes = {"not measured"}};
    }
    bar.segments.push_back({std::abs(*change) > endNs        ? OffTheScale
                            : subject.status == Status::Same ? SameSpeed
                            : *change < 0                    ? LessTime
                                                             : MoreTime,
                            std::clamp(*change, -endNs, endNs) / unitSize});
    const double baseNs = subject.sides[0] ? *subject.sides[0]->summary.durationNs : 0;
    const auto share = !subject.sides[0]   ? " · added"
                       : !subject.sides[1] ? " · removed"
                       : baseNs > 0        ? " · " + formatChangePct(100 * *change / baseNs)
                                           : "";
    return {.bars = {bar},
            .notes = {(*change < 0 ? "−" : "+") +
                      formatQuantity(std::abs(*change), Unit::Nanoseconds) + share}};
}

std::optional<Unavailable> lacksForChanges(const ChartInput& input) {
    return input.comparison ? std::nullopt : std::optional(Unavailable{"it takes two runs"});
}

void fillChanges(const ChartInput& input, ChartData& data) {
    const auto subjects =
        collectSubjects(input, {input.by, rowsWanted(input, 1), Rest::Merge, Ranking::MostChanged});
    const double stepRatio = stepRatioOf(*input.comparison);
    const double endNs = scaleEndNs(subjects, stepRatio);
    const auto unit = displayUnit(Unit::Nanoseconds, endNs);
    BarPlot plot{
        .value = {axisTitle(input, "Change in kernel time", Unit::Nanoseconds, unit.symbol)},
        .series = {QColor(0x0072B2), QColor(0xE8833A), QColor(0xA4A4A4), QColor(0xDDD2F2)}};
    std::set<std::size_t> used;
    for (const auto& subject : subjects.list) {
        auto& row = plot.rows.emplace_back(changeRow(subject, stepRatio, endNs, unit.size));
        row.item = plot.rows.size() - 1;
        row.depth = subject.depth;
        for (const auto& segment : row.bars.front().segments) {
            used.insert(segment.series);
        }
    }
    for (const auto series : used) {
        constexpr std::array names{"Less time", "More time", "At the same speed",
                                   "Longer than the axis"};
        data.legend.push_back({.label = names.at(series), .colour = plot.series[series]});
    }
    data.title = "What changed, by " + std::string(groupById(subjects.by));
    const auto named = [&](std::size_t side) {
        return sideLetter(side) +
               (subjects.runLabels[side].empty() ? "" : " (" + subjects.runLabels[side] + ')');
    };
    data.notes.push_back("From " + named(0) + " to " + named(1) + '.');
    if (stepRatio != 1) {
        data.notes.emplace_back("B's times are scaled to A's number of steps.");
    }
    tabulate(subjects, {}, data);
    if (!plot.rows.empty()) {
        data.plot = std::move(plot);
    }
}

} // namespace

const Chart changesChart("changes", "Changes", lacksForChanges, fillChanges);

} // namespace rafter
