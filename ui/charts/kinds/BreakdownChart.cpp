#include "ui/charts/kinds/Bars.h"
#include "ui/charts/kinds/RunCaptions.h"
#include "ui/look/ChartColours.h"

#include <algorithm>

namespace rafter {
namespace {

using CategoryTimes = std::array<double, categoryCount>;

CategoryTimes timeByCategory(const Side& side) {
    const auto& profile = side.run->profile();
    CategoryTimes times{};
    for (const auto entry : side.entries) {
        const auto category = profile.kernels[profile.launches.kernel[entry]].category;
        times[static_cast<std::size_t>(category)] +=
            known(profile.launches.durationNs[entry]).value_or(0);
    }
    return times;
}

SideBars barsOf(const Side& side, const DisplayUnit& unit, std::array<bool, categoryCount>& used) {
    if (!side.summary.durationNs) {
        return {};
    }
    const auto times = timeByCategory(side);
    Bar bar;
    for (std::size_t series = 0; series < times.size(); ++series) {
        if (times[series] > 0) {
            bar.segments.push_back({series, times[series] / unit.size,
                                    std::string(categoryId(static_cast<Category>(series))) + ": " +
                                        formatQuantity(times[series], Unit::Nanoseconds)});
            used[series] = true;
        }
    }
    return {{bar},
            formatQuantity(side.summary.durationNs, Unit::Nanoseconds) + " · " +
                formatQuantity(side.summary.timeSharePct, Unit::Percent)};
}

double longestNs(const Subjects& subjects) {
    double longest = 0;
    for (const auto* side : subjects.sides()) {
        longest = std::max(longest, side->summary.durationNs.value_or(0));
    }
    return longest;
}

std::optional<Unavailable> lacksForBreakdown(const ChartInput& input) {
    const auto noRun = [&](auto test) { return std::ranges::none_of(runsOf(input), test); };
    if (noRun([](const Run* run) { return run->durationNs().has_value(); })) {
        return Unavailable{"the profile has no kernel durations"};
    }
    return requireGrouping(input, input.options.breakdown);
}

void fillBreakdown(const ChartInput& input, ChartData& data) {
    const auto by = input.options.breakdown;
    const auto subjects = barSubjects(input, by);
    const auto unit = displayUnit(Unit::Nanoseconds, longestNs(subjects));
    BarPlot plot{.value = {axisTitle(input, "Kernel time", Unit::Nanoseconds, unit.symbol)}};
    ChartFields fields;
    for (int index = 0; index < categoryCount; ++index) {
        const auto category = static_cast<Category>(index);
        plot.series.push_back(categoryColour(category));
        if (by != GroupBy::Category) {
            fields.push_back({std::string(categoryId(category)) + "_ns", "", Unit::Nanoseconds,
                              [index](const Side& side) {
                                  return side.summary.durationNs
                                             ? std::optional(timeByCategory(side)[index])
                                             : std::nullopt;
                              }});
        }
    }
    data.title = "GPU time by " + std::string(groupById(by));
    if (by == GroupBy::Range) {
        data.notes.emplace_back("A range includes those indented below it.");
    }
    std::array<bool, categoryCount> used{};
    fillBars(
        subjects, fields, std::move(plot),
        [&](const Subject&, const Side& side) { return barsOf(side, unit, used); },
        by == GroupBy::Category ? Baseline::Faded : Baseline::Plain, data);
    // By category, the rows name the colours.
    for (int index = 0; by != GroupBy::Category && index < categoryCount; ++index) {
        if (const auto category = static_cast<Category>(index); used[index]) {
            data.legend.push_back(
                {.label = std::string(categoryId(category)), .colour = categoryColour(category)});
        }
    }
}

} // namespace

const Chart breakdownChart("breakdown", "Breakdown", lacksForBreakdown, fillBreakdown);

} // namespace rafter
