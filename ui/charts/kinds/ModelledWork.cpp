#include "ui/charts/kinds/ModelledWork.h"

#include "model/analysis/Filter.h"
#include "model/analysis/timeline/Operators.h"

#include <algorithm>

namespace rafter {
namespace {

std::vector<std::set<std::uint32_t>> kernelsByShape(const Run& run, Entries entries) {
    const auto& operators = run.operators();
    std::vector<std::set<std::uint32_t>> kernels(operators.shapes.size());
    for (const auto entry : entries) {
        if (const auto shape = operators.shapeOfLaunch[entry]; shape != none) {
            kernels[shape].insert(run.profile().launches.kernel[entry]);
        }
    }
    return kernels;
}

} // namespace

bool hasModelledShapes(const Run& run) {
    return !run.has(Metric::FlopPerS) &&
           std::ranges::any_of(run.operators().shapes,
                               [](const Shape& shape) { return shape.work && shape.launches > 0; });
}

std::vector<std::uint32_t> modelledEntries(const Run& run, Entries entries) {
    if (!hasModelledShapes(run)) {
        return {};
    }
    const auto& operators = run.operators();
    const auto all = kernelsByShape(run, allEntries(run));
    const auto kept = kernelsByShape(run, entries);
    std::vector<std::uint32_t> modelled;
    std::ranges::copy_if(entries, std::back_inserter(modelled), [&](std::uint32_t entry) {
        const auto shape = operators.shapeOfLaunch[entry];
        return shape != none && operators.shapes[shape].work &&
               kept[shape].size() == all[shape].size();
    });
    return modelled;
}

void addModelledWork(Side& side) {
    using enum Metric;
    auto& metrics = side.summary.metrics;
    const auto estimate = [&metrics](Metric metric, double value) {
        metrics.set(metric, value);
        metrics.markAsEstimate(metric);
    };
    const auto shapes = groupEntries(*side.run, side.entries, GroupBy::Shape);
    std::map<Metric, double> sums;
    double durationNs = 0;
    for (std::size_t group = 0; group < shapes.groups.size(); ++group) {
        const auto part = summarise(*side.run, shapes, group);
        sums[Flops] += part.metrics.raw(Flops);
        sums[DramBytes] += part.metrics.raw(DramBytes);
        for (const auto precision : precisions) {
            sums[flopsMetric(precision)] += part.metrics[flopsMetric(precision)].value_or(0);
        }
        durationNs += part.durationNs.value_or(missing);
        side.summary.category = group == 0 ? part.category : side.summary.category;
    }
    for (const auto& [metric, sum] : sums) {
        estimate(metric, sum);
    }
    estimate(FlopPerS, sums[Flops] / durationNs * 1e9);
    estimate(DramBytesPerS, sums[DramBytes] / durationNs * 1e9);
    estimate(FlopPerDramByte, sums[Flops] / sums[DramBytes]);
    side.summary.durationNs = known(durationNs);
}

} // namespace rafter
