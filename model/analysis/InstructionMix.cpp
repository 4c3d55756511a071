#include "model/analysis/InstructionMix.h"

#include "model/analysis/Aggregate.h"
#include "model/profile/code/InstructionEncoding.h"
#include "model/profile/metrics/OpcodeCounters.h"

#include <algorithm>

namespace rafter {
namespace {

std::vector<InstructionShare> mixByOpcode(const Run& run, Entries entries) {
    std::vector<InstructionShare> mix;
    const auto& counters = run.profile().counters;
    for (std::uint32_t column = 0; column < counters.columnCount(); ++column) {
        const auto mnemonic = mnemonicOfCounter(counters.name(column));
        const auto executed =
            mnemonic.empty() ? std::nullopt : aggregateCounter(run, entries, column);
        if (executed) {
            const auto label = kindLabel(kindOfMnemonic(mnemonic));
            auto share = std::ranges::find(mix, label, &InstructionShare::label);
            (share == mix.end() ? mix.emplace_back(InstructionShare{label}) : *share).executed +=
                *executed;
        }
    }
    return mix;
}

std::vector<InstructionShare> mixByMetric(const MetricValues& metrics) {
    using enum Metric;
    constexpr auto counted = std::to_array<std::pair<Metric, std::string_view>>({
        {FloatInstructions, "floating-point arithmetic"},
        {IntegerInstructions, kindLabel(InstructionKind::Integer)},
        {ConversionInstructions, kindLabel(InstructionKind::Conversion)},
        {LoadRequests, kindLabel(InstructionKind::GlobalLoad)},
        {StoreRequests, kindLabel(InstructionKind::GlobalStore)},
        {SharedLoads, kindLabel(InstructionKind::SharedLoad)},
        {SharedStores, kindLabel(InstructionKind::SharedStore)},
        {BranchInstructions, kindLabel(InstructionKind::Branch)},
    });
    std::vector<InstructionShare> mix;
    double rest = metrics.raw(ExecutedInstructions);
    for (const auto& [metric, label] : counted) {
        if (known(rest) && metrics[metric]) {
            mix.push_back({label, metrics.raw(metric)});
            rest -= metrics.raw(metric);
        }
    }
    if (!mix.empty()) {
        mix.push_back({"not counted by kind", rest});
    }
    return mix;
}

} // namespace

std::vector<InstructionShare> instructionMix(const Run& run, Entries entries,
                                             const MetricValues& metrics) {
    auto mix = mixByOpcode(run, entries);
    if (mix.empty()) {
        mix = mixByMetric(metrics);
    }
    std::erase_if(mix, [](const InstructionShare& share) { return share.executed <= 0; });
    std::ranges::stable_sort(mix, std::greater(), &InstructionShare::executed);
    return mix;
}

} // namespace rafter
