#include "ui/charts/kinds/Bubbles.h"

#include "model/analysis/Wording.h"
#include "ui/charts/kinds/RunCaptions.h"
#include "ui/look/ChartColours.h"

#include <algorithm>

namespace rafter {
namespace {

constexpr std::size_t defaultBubbles = 150;
constexpr std::size_t mostBubbles = 5000;
constexpr double slightestShare = 0.001;
/// For all bubbles, where no run has an occupancy to colour them by.
constexpr QRgb plainBlue = 0x2D708E;

std::size_t bubblesWanted(const ChartInput& input) {
    return std::min(input.top.value_or(defaultBubbles), mostBubbles);
}

std::optional<Metric> colourMetric(const Subjects& subjects) {
    for (const auto metric : {Metric::OccupancyPct, Metric::TheoreticalOccupancyPct}) {
        if (std::ranges::any_of(subjects.runs, [&](const Run* run) { return run->has(metric); })) {
            return metric;
        }
    }
    return std::nullopt;
}

void noteOmissions(const Subjects& subjects, std::size_t unplaced, ChartData& data) {
    if (const auto longest = subjects.list.size() + subjects.hiddenCount; subjects.restCount > 0) {
        data.notes.push_back("The longest " + subjects.counted(longest) + " of " +
                             countText(longest + subjects.restCount) + '.');
    }
    if (unplaced > 0) {
        data.notes.push_back("Not shown, for want of counters: " + subjects.counted(unplaced) +
                             '.');
    }
}

/// Adds a margin for the bubbles that lack x, and one for those that lack y, and moves them there.
void parkIncomplete(BubblePlot& plot) {
    const auto unknown = [](const Axis& axis) {
        return axis.title.substr(0, axis.title.find(" (")) + " unknown";
    };
    const auto first = plot.margins.size();
    plot.margins.insert(plot.margins.end(), {{unknown(plot.x)}, {unknown(plot.y), plot.x}});
    for (auto& bubble : plot.bubbles) {
        if (!known(bubble.at.x())) {
            bubble.margin = first;
            bubble.at.setX(0);
        } else if (!known(bubble.at.y())) {
            bubble.margin = first + 1;
            bubble.at = {0, bubble.at.x()};
            bubble.roofY.reset();
        }
    }
}

/// Says which run a bubble is of, where no arrow does.
std::string remarkOn(const Subject& subject, std::size_t side) {
    if (subject.sides.size() == 1 || (side == 1 && subject.sides[0])) {
        return {};
    }
    return side == 1 ? " (B only)"
           : subject.sides[1]
               ? " (A)"
               : " (A only, " +
                     formatQuantity(subject.sides[0]->summary.durationNs, Unit::Nanoseconds) + ')';
}

} // namespace

Subjects bubbleSubjects(const ChartInput& input) {
    return collectSubjects(input, {input.by, bubblesWanted(input), Rest::Omit});
}

Subjects modelledSubjects(const ChartInput& input) {
    const auto by =
        isOfKernels(input.by) || input.by == GroupBy::Category ? GroupBy::Shape : input.by;
    auto subjects =
        collectSubjects(input, {by, bubblesWanted(input), Rest::Omit, Ranking::Longest, true});
    std::vector<double> totalsNs;
    for (const auto& entries : entriesByRun(input)) {
        totalsNs.push_back(
            totalDurationNs(subjects.runs[totalsNs.size()]->profile(), entries).value_or(0));
    }
    // An operator on a few numbers would stretch the axes by several powers of ten.
    subjects.restCount += std::erase_if(subjects.list, [&](const Subject& subject) {
        return !input.top &&
               std::ranges::all_of(subject.sides, [&](const std::optional<Side>& side) {
                   return !side || side->summary.durationNs <
                                       totalsNs.at(&side - subject.sides.data()) * slightestShare;
               });
    });
    return subjects;
}

std::optional<Bubble> bubbleAt(double x, double y) {
    return known(x) || known(y) ? std::optional(Bubble{.at = {x, y}}) : std::nullopt;
}

void fillBubbles(const Subjects& subjects, ChartFields fields, BubblePlot plot,
                 const PlaceBubble& place, ChartData& data) {

    const auto occupancy = colourMetric(subjects);
    if (occupancy) {
        fields.push_back(metricField(*occupancy));
    }
    bool colouredByOccupancy = false;
    std::size_t unplaced = 0;
    for (std::size_t item = 0; item < subjects.list.size(); ++item) {
        const auto& subject = subjects.list[item];
        bool whole = true;
        for (std::size_t index = 0; index < subject.sides.size(); ++index) {
            const auto& side = subject.sides[index];
            auto bubble = side ? place(*side) : std::nullopt;
            if (!bubble) {
                whole = whole && !side;
                continue;
            }
            bubble->item = item;
            bubble->durationNs = side->summary.durationNs;
            bubble->baseline = index + 1 < subject.sides.size();
            bubble->removed = !subject.sides.back();
            bubble->estimated = bubble->estimated || !estimatedFields(*side, fields).empty();
            bubble->remark = remarkOn(subject, index);
            bubble->tooltip = describeSide(subject, index, fields);
            if (!bubble->colour.isValid()) {
                bubble->colour =
                    occupancy ? occupancyColour(side->metrics()[*occupancy]) : QColor(plainBlue);
                colouredByOccupancy = occupancy.has_value();
            }
            plot.bubbles.push_back(std::move(*bubble));
        }
        unplaced += whole ? 0 : 1;
    }
    if (plot.bubbles.empty()) {
        return;
    }
    if (subjects.isComparison()) {
        addRunLegend(subjects.runLabels, LegendEntry::Mark::Ring, LegendEntry::Mark::Dot, data);
    }
    if (std::ranges::any_of(plot.bubbles, &Bubble::estimated)) {
        data.legend.push_back({LegendEntry::Mark::DashedDot, "Estimated", occupancyColour({})});
    }
    parkIncomplete(plot);
    if (colouredByOccupancy) {
        data.legend.insert(data.legend.begin(),
                           {LegendEntry::Mark::OccupancyRamp, *occupancy == Metric::OccupancyPct
                                                                  ? "Occupancy"
                                                                  : "Theoretical occupancy"});
    }
    noteOmissions(subjects, unplaced, data);
    tabulate(subjects, fields, data);
    data.plot = std::move(plot);
}

std::vector<std::pair<const Side*, std::string>> sidesByDevice(const Subjects& subjects) {
    std::vector<std::pair<const Side*, std::string>> sides;
    for (const auto* side : subjects.sides()) {
        if (std::ranges::none_of(sides, [&](const auto& seen) {
                return seen.first->device().name == side->device().name;
            })) {
            sides.emplace_back(side, "");
        }
    }
    for (auto& [side, suffix] : sides) {
        constexpr std::string_view vendor = "NVIDIA ";
        const auto& name = side->device().name;
        if (sides.size() > 1 && !name.empty()) {
            suffix = ", " + name.substr(name.starts_with(vendor) ? vendor.size() : 0);
        }
    }
    return sides;
}

} // namespace rafter
