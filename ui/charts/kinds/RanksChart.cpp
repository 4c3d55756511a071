#include "model/analysis/Wording.h"
#include "model/analysis/timeline/Ranks.h"
#include "ui/charts/kinds/Bars.h"
#include "ui/charts/kinds/RunCaptions.h"

#include <algorithm>

namespace rafter {
namespace {

constexpr std::size_t defaultRanks = 32;

struct SpanPart {
    const char* id;
    const char* label;
    QRgb colour;
};

constexpr std::array<SpanPart, 4> spanParts{
    {{"compute_ns", "Compute", 0x0072B2},
     {"exposed_communication_ns", "Exposed communication", 0xE69F00},
     {"exposed_copies_ns", "Copies", 0x2E9E78},
     {"idle_ns", "Idle", 0xD4D4D4}}};

/// A GPU's span, in the order of `spanParts`.
struct RankSpan {
    std::array<double, spanParts.size()> partsNs{};
    double totalNs = 0;
    std::optional<double> waitNs;
    bool isStraggler = false;
};

/// For each rank, its span in each run.
using RankSpans = std::map<std::uint32_t, std::vector<std::optional<RankSpan>>>;

RankSpans spansOf(const ChartInput& input) {
    RankSpans spans;
    const auto runs = runsOf(input);
    for (std::size_t side = 0; side < runs.size(); ++side) {
        const auto& ranks = runs[side]->ranks();
        const auto inWindow =
            input.filter.window ? runs[side]->activityIn({.window = input.filter.window}) : nullptr;
        for (const auto& rank : ranks.all) {
            const auto& time = inWindow ? inWindow->byDevice.at(rank.device) : rank.time;
            const double copiesNs =
                std::max(time.busyNs - time.computeNs - time.exposedCommunicationNs, 0.0);
            spans[rank.rank].resize(runs.size());
            spans[rank.rank][side] = {
                {time.computeNs, time.exposedCommunicationNs, copiesNs, time.idleNs()},
                time.spanNs,
                inWindow ? std::nullopt : rank.waitNs,
                ranks.straggler && ranks.straggler->rank == rank.rank};
        }
    }
    return spans;
}

/// Keeps the stragglers, and then the ranks at both extremes of exposed communication.
void keepExtremes(RankSpans& spans, std::size_t count) {
    std::vector<std::pair<double, std::uint32_t>> order;
    for (const auto& [rank, sides] : spans) {
        const auto& span = sides.back() ? *sides.back() : *sides.front();
        order.emplace_back(span.isStraggler ? -1 : span.partsNs[1], rank);
    }
    std::ranges::sort(order);
    for (auto index = (count + 1) / 2; spans.size() > count; ++index) {
        spans.erase(order[index].second);
    }
}

Bar barOf(const RankSpan& span, const std::string& heading, double unitSize) {
    Bar bar{.tooltip = heading + "\nSpan: " + timeText(span.totalNs)};
    for (std::size_t series = 0; series < spanParts.size(); ++series) {
        const double durationNs = span.partsNs[series];
        bar.segments.push_back({series, durationNs / unitSize});
        bar.tooltip += '\n' + std::string(spanParts[series].label) + ": " + timeText(durationNs) +
                       ", " + pctText(known(100 * durationNs / span.totalNs));
    }
    return bar;
}

std::string noteOn(const RankSpan& span) {
    return span.isStraggler ? "straggler"
           : span.waitNs    ? "waits " + timeText(span.waitNs)
                            : pctText(known(100 * span.partsNs[0] / span.totalNs)) + " compute";
}

void addRank(std::uint32_t rank, const RankSpans::mapped_type& sides,
             const std::vector<const Run*>& runs, double unitSize, BarPlot& plot, ChartData& data) {
    auto& row = plot.rows.emplace_back(BarRow{.item = data.items.size()});
    const auto& label =
        data.items.emplace_back(ChartItem{.label = "Rank " + std::to_string(rank), .rank = rank})
            .label;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const auto& span = sides[side];
        const auto letter = sides.size() > 1 ? sideLetter(side) + "  " : "";
        row.bars.push_back(span ? barOf(*span, letter + label, unitSize) : Bar{.tooltip = label});
        row.bars.back().baseline = side + 1 < sides.size();
        row.notes.push_back(letter + (span ? noteOn(*span) : "absent"));
        if (span) {
            auto& cells = data.table.rows.emplace_back();
            cells = {runs[side]->label(), label, std::optional<double>(rank), span->totalNs,
                     span->waitNs};
            cells.insert(cells.end(), span->partsNs.begin(), span->partsNs.end());
        }
    }
}

std::optional<Unavailable> lacksForRanks(const ChartInput& input) {
    const auto isJob = [](const Run* run) {
        return run->profile().devices.size() > 1 && run->ranks().all.size() > 1;
    };
    return std::ranges::any_of(runsOf(input), isJob)
               ? std::nullopt
               : std::optional(Unavailable{
                     "it takes a trace of several GPUs, or a folder with one for each rank"});
}

void fillRanks(const ChartInput& input, ChartData& data) {
    auto spans = spansOf(input);
    const auto all = spans.size();
    const auto hidden = std::erase_if(spans, [&](const auto& entry) {
        return input.edits.hidden.contains("Rank " + std::to_string(entry.first));
    });
    keepExtremes(spans, input.top || input.edits.barLines || input.comparison
                            ? rowsWanted(input, runsOf(input).size())
                            : defaultRanks);
    double longestNs = 0;
    for (const auto& [rank, sides] : spans) {
        for (const auto& span : sides) {
            longestNs = std::max(longestNs, span ? span->totalNs : 0);
        }
    }
    const auto unit = displayUnit(Unit::Nanoseconds, longestNs);
    BarPlot plot{.value = {"Time (" + unit.symbol + ')'}};
    data.table.columns = {"run", "label", "rank", "span_ns", "wait_ns"};
    for (const auto& part : spanParts) {
        plot.series.emplace_back(part.colour);
        data.legend.push_back({.label = part.label, .colour = part.colour});
        data.table.columns.emplace_back(part.id);
    }
    for (const auto& [rank, sides] : spans) {
        addRank(rank, sides, runsOf(input), unit.size, plot, data);
    }
    data.title = "Where each rank's time goes";
    if (input.comparison) {
        addRunLegend(runLabelsOf(input), LegendEntry::Mark::ThinBox, LegendEntry::Mark::Box, data);
    } else {
        data.subtitle = describeSource({.run = input.run, .edits = input.edits}) + " · " +
                        counted(all, "rank", "ranks");
    }
    if (spans.size() < all) {
        data.notes.push_back(countText(spans.size()) + " of " + countText(all) + " ranks" +
                             (spans.size() + hidden < all
                                  ? ": those with the least and the most exposed communication."
                                  : "."));
    }
    const auto& ranks = runsOf(input).back()->ranks();
    data.notes.push_back(std::string(input.filter.window ? "Of the chosen stretch of time. " : "") +
                         "Exposed communication includes waiting for other ranks. All kernels "
                         "count, whatever the filter.");
    if (!ranks.straggler && !ranks.whyNoStraggler.empty()) {
        data.notes.push_back(ranks.whyNoStraggler);
    }
    if (!plot.rows.empty()) {
        data.plot = std::move(plot);
    }
}

} // namespace

const Chart ranksChart("ranks", "Ranks", lacksForRanks, fillRanks);

} // namespace rafter
