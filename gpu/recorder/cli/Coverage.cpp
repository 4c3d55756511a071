#include "gpu/recorder/cli/Coverage.h"

#include <algorithm>
#include <cmath>

namespace rafter::recorder {

namespace {

std::string wayToTheRest(CountingMethod method, const std::vector<Warning>& warnings) {
    const auto has = [&](std::string_view id) {
        return std::ranges::find(warnings, id, &Warning::id) != warnings.end();
    };
    if (has("counters_unavailable") || has("counters_failed") || has("too_few_steps") ||
        has("step_not_found")) {
        return "See the warning above.";
    }
    if (has("budget_spent")) {
        return "A larger --budget would get more.";
    }
    if (method == CountingMethod::Sample) {
        return "--method auto would count instead.";
    }
    if (has("peer_process")) {
        return "--method rotate would get more.";
    }
    if (has("graph_kernels")) {
        return "Running without CUDA graphs would get the rest.";
    }
    if (has("communication_kernels")) {
        return "Communication kernels cannot be counted.";
    }
    return method == CountingMethod::Replay
               ? "Kernels outside a step, or during a graph's capture, are not counted."
               : "A longer run, or --method replay, would get the rest.";
}

} // namespace

std::string describeCoverage(const std::array<double, 4>& shares, CountingMethod method,
                             const std::vector<Warning>& warnings) {
    constexpr std::array words{"times only", "sampled estimates", "some counters", "all counters"};
    std::string text;
    for (auto extent = shares.size(); extent-- > 0;) {
        if (const auto percent = std::lround(100 * shares[extent]); percent > 0) {
            text += text.empty() ? std::to_string(percent) + " % of the GPU time has "
                                 : ", " + std::to_string(percent) + " % ";
            text += words[extent];
        }
    }
    if (text.empty()) {
        return text;
    }
    return text + '.' + (shares.back() < 0.995 ? ' ' + wayToTheRest(method, warnings) : "");
}

} // namespace rafter::recorder
