#include "ui/charts/kinds/Bubbles.h"
#include "ui/charts/kinds/Roofs.h"
#include "ui/charts/kinds/RunCaptions.h"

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

std::optional<Unavailable> lacksForRoofline(const ChartInput& input) {
    const auto traffic = info(input.options.level).bytesPerS;
    auto why = require(input, {Metric::FlopPerS, traffic});
    if (why && holds(input, traffic)) {
        why->reason = "the profile has no counts of floating-point operations";
    }
    return why;
}

const Chart* standInForRoofline(const ChartInput& input) {
    return holds(input, Metric::FlopPerS) ? nullptr : findChart("utilization");
}

void fillRoofline(const ChartInput& input, ChartData& data) {
    const auto& options = input.options;
    const std::string level(options.level == MemoryLevel::Shared ? "shared-memory"
                                                                 : info(options.level).label);
    const auto subjects = bubbleSubjects(input);
    BubblePlot plot{.x = {"Arithmetic intensity (FLOP per " + level + " byte)", true},
                    .y = {"Performance (TFLOP/s)", true}};
    plot.margins = {{"No " + level + " traffic"},
                    {"No FLOPs", Axis{capitalised(level) + " bandwidth (GB/s)", false, {0}}}};
    data.title = capitalised(level) + " roofline";
    data.notes.push_back(addRoofs(subjects, options, plot));
    plot.margins.push_back(plot.margins.back());
    plot.margins.back().title = "FLOPs unknown";
    if (std::ranges::any_of(plot.guides, &Guide::dashed)) {
        data.notes.emplace_back("No kernel uses a dashed roof.");
    }
    data.legend.push_back({LegendEntry::Mark::Tie, "Up to its own roof"});
    fillBubbles(
        subjects, fieldsOf(options), std::move(plot),
        [&](const Side& side) { return place(side, options); }, data);
}

} // namespace

extern const Chart rooflineChart("roofline", "Roofline", lacksForRoofline, fillRoofline,
                                 standInForRoofline);

} // namespace rafter
