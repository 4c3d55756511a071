#include "ui/charts/kinds/Bars.h"

#include "ui/charts/kinds/RunCaptions.h"

#include <algorithm>

namespace rafter {
namespace {

constexpr std::size_t defaultRows = 20;
constexpr std::size_t defaultPairedRows = 13;
constexpr std::size_t mostRows = 200;

/// The bars of a subject's sides, with words for a side that has none.
std::vector<SideBars> barsOfSides(const Subject& subject, const ChartFields& fields,
                                  const MakeBars& make) {
    std::vector<SideBars> sides;
    for (const auto& side : subject.sides) {
        auto made = side ? make(subject, *side) : SideBars{.note = "absent"};
        if (side && made.bars.empty()) {
            made.note = "not measured";
        } else if (side && !estimatedFields(*side, fields).empty()) {
            made.note = "≈ " + made.note;
        }
        if (subject.sides.size() > 1) {
            made.note = sideLetter(sides.size()) + "  " + made.note;
        }
        sides.push_back(std::move(made));
    }
    return sides;
}

} // namespace

std::size_t rowsWanted(const ChartInput& input, std::size_t linesPerRow) {
    const auto lines =
        input.edits.barLines.value_or(linesPerRow == 1 ? defaultRows : 2 * defaultPairedRows);
    return std::min(input.top.value_or(lines / linesPerRow), mostRows);
}

Subjects barSubjects(const ChartInput& input, GroupBy by) {
    return collectSubjects(input, {by, rowsWanted(input, input.comparison ? 2 : 1)});
}

void fillBars(const Subjects& subjects, const ChartFields& fields, BarPlot plot,
              const MakeBars& make, Baseline baseline, ChartData& data) {
    std::vector<std::vector<SideBars>> made;
    std::size_t barsPerSide = 0;
    for (const auto& subject : subjects.list) {
        for (const auto& side : made.emplace_back(barsOfSides(subject, fields, make))) {
            barsPerSide = std::max(barsPerSide, side.bars.size());
        }
    }
    if (barsPerSide == 0) {
        return;
    }
    for (std::size_t item = 0; item < made.size(); ++item) {
        const auto& subject = subjects.list[item];
        BarRow row{.item = item, .depth = subject.depth};
        for (std::size_t index = 0; index < made[item].size(); ++index) {
            auto& side = made[item][index];
            side.bars.resize(barsPerSide);
            for (auto& bar : side.bars) {
                bar.baseline = index + 1 < made[item].size();
                bar.faded = bar.baseline && baseline == Baseline::Faded;
                bar.tooltip =
                    subject.sides[index] ? describeSide(subject, index, fields) : subject.label;
                row.bars.push_back(std::move(bar));
            }
            row.notes.push_back(std::move(side.note));
        }
        plot.rows.push_back(std::move(row));
    }
    if (subjects.isComparison()) {
        addRunLegend(subjects.runLabels, LegendEntry::Mark::ThinBox, LegendEntry::Mark::Box, data);
    }
    if (std::ranges::any_of(subjects.sides(), [&](const Side* side) {
            return !estimatedFields(*side, fields).empty();
        })) {
        data.notes.emplace_back("≈ marks an estimate.");
    }
    tabulate(subjects, fields, data);
    data.plot = std::move(plot);
}

} // namespace rafter
