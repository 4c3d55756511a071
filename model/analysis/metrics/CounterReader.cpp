#include "model/analysis/metrics/CounterReader.h"

#include "model/profile/code/InstructionEncoding.h"
#include "model/profile/metrics/Catalogue.h"
#include "model/profile/metrics/OpcodeCounters.h"
#include "model/profile/metrics/SampledColumns.h"

#include <algorithm>

namespace rafter {
namespace {

using enum Metric;
using StallColumns = std::array<std::uint32_t, stallCount>;

struct StallSpelling {
    std::string_view prefix;
    std::string_view suffix;
};

constexpr std::array stallSpellings{
    StallSpelling{"smsp__warp_issue_stalled_", "_per_warp_active.pct"},
    StallSpelling{"smsp__average_warp_latency_issue_stalled_", ".ratio"},
    StallSpelling{"smsp__pcsamp_warps_issue_stalled_", ""},
};

StallColumns findStallColumns(const CounterTable& table, StallSpelling spelling) {
    StallColumns columns;
    columns.fill(none);
    for (std::uint32_t column = 0; column < table.columnCount(); ++column) {
        std::string_view name = table.name(column);
        if (name.starts_with(spelling.prefix) && name.ends_with(spelling.suffix) &&
            name.size() > spelling.prefix.size() + spelling.suffix.size()) {
            name.remove_prefix(spelling.prefix.size());
            name.remove_suffix(spelling.suffix.size());
            if (const auto reason = findStall(name)) {
                columns[*reason] = column;
            }
        }
    }
    return columns;
}

bool hasStalls(const MetricValues& metrics) {
    for (std::size_t reason = 0; reason < stallCount; ++reason) {
        if (metrics[stallMetric(reason)]) {
            return true;
        }
    }
    return false;
}

/// Scales proportions to cycles per instruction. A warp is `selected` for exactly one cycle of
/// each instruction, which gives the scale where the cycles per instruction were not collected.
void scaleStalls(const FormulaInput& row, const StallColumns& columns, bool inPercent) {
    const auto share = [&](std::size_t reason) { return row.at(columns[reason]); };
    double whole = inPercent ? 100 : 0;
    for (std::size_t reason = 0; reason < stallCount && !inPercent; ++reason) {
        whole += either(share(reason), 0);
    }
    const double scale =
        either(row[CyclesPerInstruction] / whole, 1 / share(*findStall("selected")));
    for (std::size_t reason = 0; reason < stallCount; ++reason) {
        row.metrics.set(stallMetric(reason), share(reason) * scale);
    }
}

} // namespace

double FormulaInput::total(std::string_view counter) const {
    const auto& self = *this;
    const auto columns = rollups[counter];
    const double total = either(at(columns.sum), at(columns.perSecond) * seconds);
    if (std::isfinite(total) || columns.perCycle == none || !counter.starts_with("sm")) {
        return total;
    }
    const double clockHz = either(self["smsp__cycles_elapsed.avg.per_second"], self[SmClockHz]);
    return at(columns.perCycle) * either(clockHz * seconds, self[ElapsedCycles]);
}

double FormulaInput::threadInstructions(std::string_view opcode) const {
    if (!rollups.countsThreads()) {
        return missing;
    }
    const auto counter = instructionCounter(opcode);
    // The same count exists per sub-partition ("smsp__") and per SM ("sm__").
    const double count = total(counter);
    return std::isfinite(count) ? count : total("sm" + counter.substr(4));
}

double FormulaInput::perSecond(std::string_view counter) const {
    const auto columns = rollups[counter];
    return either(at(columns.perSecond), at(columns.sum) / seconds);
}

CounterReader::CounterReader(const CounterTable& table) : m_table(table), m_rollups(table) {
    for (const auto& entry : catalogue()) {
        auto& columns = m_columns[static_cast<std::size_t>(entry.metric)];
        for (const auto& name : entry.counters) {
            columns.push_back(table.findColumn(name));
        }
        columns.push_back(table.findColumn(entry.id));
        std::erase(columns, none);
    }
    std::vector<std::string> tensorNames;
    for (std::uint32_t column = 0; column < table.columnCount(); ++column) {
        const auto& name = table.name(column);
        m_hasSampledColumns |= name.starts_with(sampledPrefix);
        if (name.starts_with("sm__ops_path_tensor")) {
            tensorNames.push_back(name.substr(0, name.find('.')));
        } else if (const auto mnemonic = mnemonicOfCounter(name); !mnemonic.empty()) {
            m_opcodes.push_back({column, kindOfMnemonic(mnemonic)});
        }
    }
    std::ranges::sort(tensorNames);
    tensorNames.erase(std::ranges::unique(tensorNames).begin(), tensorNames.end());
    m_tensorCounters = tensorCounters(tensorNames);
    for (const auto spelling : stallSpellings) {
        m_stallShares.push_back(findStallColumns(table, spelling));
    }
}

MetricValues CounterReader::read(std::uint32_t row, const Device& device, double durationNs) const {
    MetricValues metrics;
    for (std::size_t index = 0; index < metricCount; ++index) {
        for (const auto column : m_columns[index]) {
            metrics.fill(static_cast<Metric>(index), m_table.value(row, column).value_or(missing));
        }
    }
    FormulaInput counters{m_table, m_rollups, row, device, metrics};
    counters.seconds = either(either(counters[CounterDurationNs], durationNs) / 1e9,
                              counters[ElapsedCycles] / counters[SmClockHz]);
    metrics.fill(L1ElapsedPct, counters[L1Pct] * counters[ActiveCycles] / counters[ElapsedCycles]);
    deriveTraffic(counters);
    // The L2 may be busier than both.
    metrics.fillWithEstimate(MemoryPct, std::fmax(counters[DramPct], counters[L1ElapsedPct]));
    deriveAccessPatterns(counters);
    derivePipes(counters);
    deriveArithmetic(counters, m_tensorCounters);
    deriveInstructions(counters, m_opcodes);
    for (std::size_t spelling = 0; spelling < m_stallShares.size() && !hasStalls(metrics);
         ++spelling) {
        scaleStalls(counters, m_stallShares[spelling],
                    stallSpellings[spelling].suffix.ends_with("pct"));
    }
    if (m_hasSampledColumns) {
        deriveFromSamples(counters);
    }
    return metrics;
}

void discountSharedTraffic(MetricValues& metrics) {
    if (metrics[SharedBytesPerBlock] == 0 && metrics[SharedBytes]) {
        metrics.set(SharedBytes, 0);
        metrics.set(SharedBytesPerS, 0);
        metrics.set(FlopPerSharedByte, missing);
        metrics.set(SharedEfficiencyPct, missing);
    }
}

} // namespace rafter
