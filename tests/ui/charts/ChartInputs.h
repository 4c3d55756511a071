#pragma once

#include "model/profile/ProfileBuilder.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRuns.h"
#include "ui/charts/kinds/Charts.h"

#include <algorithm>
#include <random>

namespace rafter::test {

inline RunPtr runOf(ProfileBuilder&& builder) {
    return std::make_shared<const Run>(std::move(builder).finish(), "made up");
}

inline ChartInput inputOf(const RunPtr& run) {
    return {run, allEntries(*run)};
}

inline ChartInput inputOf(const RunPtr& base, const RunPtr& other) {
    return {.comparison = std::make_shared<const Comparison>(compareRuns(base, other).value())};
}

/// Kernels as a summary CSV has them: a time, occupancy, bandwidth, tensor activity and one stall.
inline RunPtr summaryRun(const std::vector<std::string>& names) {
    ProfileBuilder builder;
    auto& counters = builder.profile().counters;
    for (const auto* id :
         {"occupancy_pct", "dram_bytes_per_s", "tensor_active_pct", "stall_wait_ratio"}) {
        counters.addColumn(id);
    }
    std::minstd_rand random(names.size());
    const auto upTo = [&](double most) {
        return most * static_cast<double>(1 + random() % 1000) / 1000;
    };
    double rank = 0;
    for (const auto& name : names) {
        builder.profile().launches.append(
            {.kernel = builder.distinctKernel(name),
             .durationNs = 1e6 / ++rank,
             .counterRow = counters.addRow({upTo(100), upTo(3e12), upTo(100), upTo(20)})});
    }
    return runOf(std::move(builder));
}

/// "kernels", "unet", "trace", "summary", "crowd" (5,000 kernels), "compared", "series" (three
/// runs), "job" or "shapes".
inline ChartInput namedInput(const QString& name) {
    if (name == "compared") {
        return inputOf(namedRun("kernels-before.ncu-repz"), namedRun("kernels-after.ncu-repz"));
    }
    if (name == "series") {
        const std::vector runs{namedRun("kernels-before.ncu-repz"),
                               namedRun("kernels-before-again.ncu-repz"),
                               namedRun("kernels-after.ncu-repz")};
        auto input = namedInput("compared");
        input.trend = std::make_shared<const Trend>(trendOf(runs, 0).value());
        return input;
    }
    if (name == "job" || name == "shapes") {
        return inputOf(namedRun(name == "job" ? "made-up-job.json" : "slow-input.json.zst"));
    }
    if (name == "summary" || name == "crowd") {
        std::vector<std::string> names(name == "crowd" ? 5000 : 3);
        std::ranges::generate(
            names, [index = 0]() mutable { return "made_up_kernel_" + std::to_string(index++); });
        return inputOf(summaryRun(names));
    }
    return inputOf(namedRun(name == "kernels" ? "kernels-before.ncu-repz"
                            : name == "unet"  ? "unet3d.ncu-repz"
                                              : "transformer-train.sqlite"));
}

inline ChartData chartOf(const QString& id, const ChartInput& input) {
    return findChart(id.toStdString())->build(input);
}

/// The first item whose label starts so; past the end if there is none.
inline std::size_t itemNamed(const ChartData& data, const QString& start) {
    return std::ranges::find_if(
               data.items,
               [&](const ChartItem& item) { return item.label.starts_with(start.toStdString()); }) -
           data.items.begin();
}

} // namespace rafter::test
