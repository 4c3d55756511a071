#include "model/analysis/Aggregate.h"
#include "ui/charts/kinds/Bars.h"
#include "ui/charts/kinds/RunCaptions.h"
#include "ui/look/ChartColours.h"

#include <algorithm>

namespace rafter {
namespace {

/// A reason that stays under this share of every bar is too thin to see, and is not in the legend.
constexpr double visibleSharePct = 0.5;

std::vector<std::size_t> reasonsIn(const Run& run) {
    std::vector<std::size_t> reasons;
    std::ranges::copy_if(stallOrder(), std::back_inserter(reasons),
                         [&](std::size_t reason) { return run.has(stallMetric(reason)); });
    return reasons;
}

/// Only Hopper can stall on a warpgroup multiply.
bool holdsEveryReason(const Run& run) {
    const bool hopper = std::ranges::any_of(run.profile().devices, [](const Device& device) {
        return device.computeCapability && device.computeCapability->major == 9;
    });
    const bool excused = !hopper && !run.has(stallMetric(findStall("gmma").value()));
    return reasonsIn(run).size() + (excused ? 1 : 0) == stallCount;
}

void notePartialSources(const ChartInput& input, ChartData& data) {
    std::vector<std::string> counts;
    const auto runs = runsOf(input);
    counts.reserve(runs.size());
    for (const auto* run : runs) {
        counts.push_back(holdsEveryReason(*run) || reasonsIn(*run).empty()
                             ? ""
                             : std::to_string(reasonsIn(*run).size()));
    }
    const bool alike = counts.front() == counts.back();
    for (std::size_t side = 0; side < (alike ? 1 : counts.size()); ++side) {
        if (!counts[side].empty()) {
            data.notes.push_back((!alike            ? sideLetter(side)
                                  : runs.size() > 1 ? "Each run"
                                                    : "The profile") +
                                 " holds only " + counts[side] + " of the " +
                                 std::to_string(stallCount) +
                                 " stall reasons; shares and totals are of those.");
        }
    }
}

SideBars barsOf(const Side& side, StallScale scale, std::array<bool, stallCount>& visible) {
    const auto total = totalStalls(side.metrics());
    if (!total || *total <= 0) {
        return {};
    }
    Bar bar;
    for (std::size_t series = 0; series < stallCount; ++series) {
        const auto& reason = stallReasons()[stallOrder()[series]];
        const double cycles = side.metrics()[stallMetric(stallOrder()[series])].value_or(0);
        const double sharePct = 100 * cycles / *total;
        if (cycles > 0) {
            bar.segments.push_back({series, scale == StallScale::Share ? sharePct : cycles,
                                    std::string(reason.label) + " (" + std::string(reason.id) +
                                        "): " + formatQuantity(sharePct, Unit::Percent) + ", " +
                                        formatQuantity(cycles, Unit::Ratio) + " cycles\n" +
                                        std::string(reason.meaning) + ' ' +
                                        std::string(reason.remedy)});
        }
        visible[series] = visible[series] || sharePct >= visibleSharePct;
    }
    auto note = formatQuantity(total, Unit::Ratio);
    const auto reasons = reasonsIn(*side.run);
    if (const auto held = std::ranges::count_if(
            reasons,
            [&](std::size_t reason) { return side.metrics()[stallMetric(reason)].has_value(); });
        held < std::ssize(reasons)) {
        note += " (" + std::to_string(held) + " reasons)";
    }
    if (const auto top = topStall(side.metrics())) {
        const auto pct = std::lround(100 * side.metrics().raw(stallMetric(*top)) / *total);
        note +=
            " · " + std::string(stallReasons()[*top].label) + " · " + std::to_string(pct) + " %";
    }
    return {{bar}, note};
}

std::optional<Unavailable> lacksForStalls(const ChartInput& input) {
    if (std::ranges::any_of(runsOf(input),
                            [](const Run* run) { return !reasonsIn(*run).empty(); })) {
        return std::nullopt;
    }
    std::vector<Metric> metrics(stallCount);
    std::ranges::transform(stallOrder(), metrics.begin(), stallMetric);
    return Unavailable{"the profile lacks warp stall reasons", adviceToCollect(input, metrics)};
}

void fillStalls(const ChartInput& input, ChartData& data) {
    const auto scale = input.options.stalls;
    BarPlot plot{.value = scale == StallScale::Share
                              ? Axis{"Share of warp cycles (%)", false, {100}}
                              : Axis{"Warp cycles per issued instruction"}};
    ChartFields fields{{"stall_cycles", "Cycles per instruction", Unit::Ratio,
                        [](const Side& side) { return totalStalls(side.metrics()); }}};
    for (const auto reason : stallOrder()) {
        plot.series.push_back(stallColour(reason));
        plot.letters.push_back(stallLetter(reason));
        fields.push_back(metricField(stallMetric(reason)));
        fields.back().label.clear();
    }
    data.title = "Why warps wait";
    notePartialSources(input, data);
    data.notes.emplace_back("Beside each bar: warp cycles per issued instruction, and the "
                            "largest stall. Not selected and Issuing are healthy.");
    std::array<bool, stallCount> visible{};
    fillBars(
        barSubjects(input, input.by), fields, std::move(plot),
        [&](const Subject&, const Side& side) { return barsOf(side, scale, visible); },
        Baseline::Plain, data);
    for (auto series = stallCount; series-- > 0;) {
        if (const auto reason = stallOrder()[series]; visible[series]) {
            data.legend.insert(data.legend.begin(),
                               {.label = std::string(stallReasons()[reason].label),
                                .colour = stallColour(reason),
                                .letter = stallLetter(reason)});
        }
    }
}

} // namespace

const Chart stallsChart("stalls", "Stalls", lacksForStalls, fillStalls);

} // namespace rafter
