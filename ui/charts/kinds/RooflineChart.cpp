#include "model/analysis/Wording.h"
#include "ui/charts/kinds/Bubbles.h"
#include "ui/charts/kinds/ModelledWork.h"
#include "ui/charts/kinds/Roofs.h"
#include "ui/charts/kinds/RunCaptions.h"
#include "ui/look/ChartColours.h"

#include <algorithm>

namespace rafter {

namespace {

enum MarginIndex : std::size_t { NoTraffic, NoFlops, UnknownFlops };

RooflinePoint pointOf(const Side& side, const ChartOptions& options) {
    return rooflinePoint(side.metrics(), side.device(), options.level, options.peaks);
}

std::optional<Bubble> place(const Side& side, const ChartOptions& options) {
    const auto point = pointOf(side, options);
    if (const auto flopPerS = side.metrics()[Metric::FlopPerS];
        point.placement == Placement::NoFlops || flopPerS.value_or(0) <= 0) {
        const auto bytesPerS = side.metrics()[info(options.level).bytesPerS];
        return bytesPerS ? std::optional(Bubble{.margin = flopPerS ? NoFlops : UnknownFlops,
                                                .at = {0, *bytesPerS / gigabytes}})
                         : std::nullopt;
    }
    auto bubble =
        bubbleAt(point.placement == Placement::NoTraffic ? 0 : point.flopPerByte.value_or(missing),
                 side.metrics().raw(Metric::FlopPerS) / teraflops);
    if (bubble && point.placement == Placement::NoTraffic) {
        bubble->margin = NoTraffic;
    }
    if (bubble && point.attainableFlopPerS) {
        bubble->roofY = *point.attainableFlopPerS / teraflops;
        if (!point.underMemoryRoof && point.precision) {
            bubble->roofColour = roofColour(*point.precision, point.compute);
        }
    }
    return bubble;
}

ChartFields fieldsOf(const ChartOptions& options) {
    const auto of = [&options](auto read) {
        return [&options, read](const Side& side) { return read(pointOf(side, options)); };
    };
    const auto valueOf = [](const std::optional<Roof>& roof) {
        return roof ? std::optional(roof->value) : std::nullopt;
    };
    const auto& level = info(options.level);
    return {
        metricField(Metric::FlopPerS),
        metricField(level.intensity),
        metricField(level.bytesPerS),
        {"precision", "Precision", Unit::Ratio, of([](const RooflinePoint& point) {
             return std::string(point.precision ? precisionId(*point.precision) : "");
         })},
        {"compute_roof_flop_per_s", "Compute roof", Unit::FlopPerSecond,
         of([=](const RooflinePoint& point) { return valueOf(point.compute); })},
        {"memory_roof_bytes_per_s", std::string(level.label) + " roof", Unit::BytesPerSecond,
         of([=](const RooflinePoint& point) { return valueOf(point.memory); })},
        {"attainable_flop_per_s", "", Unit::FlopPerSecond,
         of([](const RooflinePoint& point) { return point.attainableFlopPerS; })},
        {"pct_of_roof", "Share of its roof", Unit::Percent,
         of([](const RooflinePoint& point) { return point.pctOfRoof; })},
    };
}

bool isModelled(const ChartInput& input) {
    return !holds(input, Metric::FlopPerS) && input.options.level == MemoryLevel::Dram &&
           std::ranges::any_of(runsOf(input),
                               [](const Run* run) { return hasModelledShapes(*run); });
}

std::string describeModel(const ChartInput& input) {
    const auto runs = runsOf(input);
    const auto entries = entriesByRun(input);
    std::vector<std::string> shares;
    for (std::size_t side = 0; side < runs.size(); ++side) {
        const auto timeOf = [&](Entries some) {
            return totalDurationNs(runs[side]->profile(), some).value_or(0);
        };
        shares.push_back(pctText(known(100 * timeOf(modelledEntries(*runs[side], entries[side])) /
                                       timeOf(entries[side]))) +
                         (runs.size() > 1 ? " in " + sideLetter(side) : ""));
    }
    return "Modelled from operator shapes, covering " + listInWords(shares) +
           " of the kernel time. Bytes are the least that an operator must move." +
           (isOfKernels(input.by) || input.by == GroupBy::Shape || input.by == GroupBy::Category
                ? ""
                : " A bubble holds only its modelled operators.");
}

std::optional<Unavailable> lacksForRoofline(const ChartInput& input) {
    if (isModelled(input)) {
        return std::nullopt;
    }
    const auto traffic = info(input.options.level).bytesPerS;
    auto why = require(input, {Metric::FlopPerS, traffic});
    if (why && holds(input, traffic)) {
        why->reason = "the profile has no counts of floating-point operations";
    }
    return why;
}

const Chart* standInForRoofline(const ChartInput& input) {
    return holds(input, Metric::FlopPerS) ? nullptr : &utilizationChart;
}

void fillRoofline(const ChartInput& input, ChartData& data) {
    const auto& options = input.options;
    const std::string level(options.level == MemoryLevel::Shared ? "shared-memory"
                                                                 : info(options.level).label);
    const bool modelled = isModelled(input);
    const auto subjects = modelled ? modelledSubjects(input) : bubbleSubjects(input);
    BubblePlot plot{.x = {"Arithmetic intensity (FLOP per " + level + " byte)", true},
                    .y = {"Performance (TFLOP/s)", true}};
    plot.margins = {{"No " + level + " traffic"},
                    {"No FLOPs", Axis{capitalised(level) + " bandwidth (GB/s)", false, {0}}}};
    data.title = capitalised(level) + " roofline" + (modelled ? ", modelled" : "");
    if (modelled) {
        data.notes.push_back(describeModel(input));
    }
    data.notes.push_back(addRoofs(subjects, options, plot));
    plot.margins.push_back(plot.margins.back());
    plot.margins.back().title = "FLOPs unknown";
    if (std::ranges::any_of(plot.guides, &Guide::dashed)) {
        data.notes.emplace_back(modelled ? "No operator uses a dashed roof."
                                         : "No kernel uses a dashed roof.");
    }
    data.legend.push_back({LegendEntry::Mark::Tie, "Up to its own roof"});
    std::set<Category> categories;
    const auto placeAndColour = [&](const Side& side) {
        auto bubble = place(side, options);
        if (bubble && modelled) {
            bubble->colour = categoryColour(
                *categories.insert(side.summary.category.value_or(Category::Other)).first);
        }
        return bubble;
    };
    fillBubbles(subjects, fieldsOf(options), std::move(plot), placeAndColour, data);
    for (std::ptrdiff_t place = 0; const auto category : categories) {
        data.legend.insert(
            data.legend.begin() + place++,
            {LegendEntry::Mark::Dot, std::string(categoryId(category)), categoryColour(category)});
    }
}

} // namespace

const Chart rooflineChart("roofline", "Roofline", lacksForRoofline, fillRoofline,
                          standInForRoofline);

} // namespace rafter
