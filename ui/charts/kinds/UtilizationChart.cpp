#include "ui/charts/kinds/Bubbles.h"
#include "ui/charts/kinds/Roofs.h"
#include "ui/charts/kinds/RunCaptions.h"

namespace rafter {
namespace {

double highestBandwidth(const Subjects& subjects) {
    double highest = 0;
    for (const auto* side : subjects.sides()) {
        highest = std::fmax(highest, side->metrics().raw(Metric::DramBytesPerS));
    }
    return highest;
}

std::optional<Unavailable> lacksForUtilization(const ChartInput& input) {
    return require(input, {Metric::TensorActivePct, Metric::DramBytesPerS});
}

void fillUtilization(const ChartInput& input, ChartData& data) {
    const auto subjects = bubbleSubjects(input);
    BubblePlot plot{
        .x = {axisTitle(input, "DRAM bandwidth", Unit::BytesPerSecond, "GB/s"), false, {0}},
        .y = {"Tensor cores active (%)", false, {0, 10}}};
    const double fastest = highestBandwidth(subjects);
    for (const auto& [side, suffix] : sidesByDevice(subjects)) {
        const auto roof =
            memoryRoof(side->metrics(), side->device(), MemoryLevel::Dram, input.options.peaks);
        if (!roof) {
            continue;
        }
        const double x = roof->value / gigabytes;
        // A peak far beyond every kernel would squeeze them all into a corner.
        if (fastest > roof->value / 2) {
            plot.x.reaches.push_back(x);
        }
        plot.guides.push_back(
            {.points = {{x, -1000}, {x, 1000}},
             .label = "DRAM peak " + formatQuantity(roof->value, Unit::BytesPerSecond) + suffix,
             .shortLabel = "DRAM peak"});
        data.notes.push_back(plot.guides.back().label + ", from " +
                             std::string(roofSourceLabel(roof->source)) + '.');
    }
    data.title = "Tensor-core activity against DRAM bandwidth";
    fillBubbles(
        subjects, {metricField(Metric::TensorActivePct), metricField(Metric::DramBytesPerS)},
        std::move(plot),
        [](const Side& side) {
            return bubbleAt(side.metrics().raw(Metric::DramBytesPerS) / gigabytes,
                            side.metrics().raw(Metric::TensorActivePct));
        },
        data);
}

} // namespace

const Chart utilizationChart("utilization", "Utilization", lacksForUtilization, fillUtilization);

} // namespace rafter
