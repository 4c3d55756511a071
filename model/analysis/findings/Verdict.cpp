#include "model/analysis/Aggregate.h"
#include "model/analysis/Bound.h"
#include "model/analysis/Pipes.h"
#include "model/analysis/ShellCommands.h"
#include "model/analysis/StallRemedy.h"
#include "model/analysis/Wording.h"
#include "model/analysis/findings/Diagnosis.h"
#include "model/analysis/findings/Rule.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace rafter {
namespace {

using enum Metric;

std::string lowerFirst(std::string_view text) {
    std::string lowered(text);
    // "No tensor cores", but not "MIO throttle".
    if (lowered.size() > 1 && std::islower(static_cast<unsigned char>(lowered[1])) != 0) {
        lowered[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(lowered[0])));
    }
    return lowered;
}

/// What is busy, as a sentence without its full stop.
std::string describeBound(Bound bound, const MetricValues& metrics, bool oneConfig) {
    const auto compute = markedText(metrics, ComputePct);
    const auto memory = markedText(metrics, metrics[MemoryPct] ? MemoryPct : DramPct);
    const auto pipe = busiestPipe(metrics);
    switch (bound) {
    case Bound::Compute:
        return "The SMs are " + compute + " busy" +
               (pipe ? ", limited by " + std::string(pipe->subject) : "");
    case Bound::Tensor:
        return "The tensor cores run at " + compute + " of their peak";
    case Bound::Dram:
        return "DRAM runs at " + memory + " of its peak";
    case Bound::L2:
        return "L2 runs at " + memory + " of its peak";
    case Bound::L1:
        return "L1 and shared memory run at " + memory + " of their peak";
    case Bound::Balanced:
        return fmt::format("Compute ({}{}) and memory ({}) are about equally busy", compute,
                           pipe ? " on " + std::string(pipe->subject) : "", memory);
    case Bound::Latency:
        return fmt::format("It mostly waits, with compute at {} and memory at {}", compute, memory);
    case Bound::SmallGrid:
        return fmt::format("{} not fill the GPU once, with compute at {} and memory at {}",
                           oneConfig ? "It does" : "On average its grids do", compute, memory);
    case Bound::Unknown:
        break;
    }
    return "This profile lacks the counters that say which unit is busy";
}

std::string describeTopStall(const MetricValues& metrics) {
    const auto top = topStall(metrics);
    if (!top) {
        return {};
    }
    const auto& reason = stallReasons()[*top];
    return fmt::format(" The largest stall is {} ({}, {}). {}", lowerFirst(reason.label), reason.id,
                       pctText(stallSharePct(metrics, *top)), stallRemedy(*top, metrics));
}

/// Whether the busy unit does work that any kernel for this job must do: moving its data through
/// DRAM, or its floating-point arithmetic. A rewrite can take the load off all the others.
bool isLastingLimit(Bound bound, const MetricValues& metrics) {
    if (bound != Bound::Compute) {
        return bound == Bound::Dram || bound == Bound::Tensor;
    }
    const auto pipe = busiestPipe(metrics);
    const auto unit = pipe ? pipe->metric : IssueActivePct;
    // The FMA pipe also multiplies integers, and the issue slots serve everything.
    return unit == Fp64PipePct || unit == Fp16PipePct ||
           ((unit == FmaPipePct || unit == MultiplyPipePct || unit == IssueActivePct) &&
            floatSharePct(metrics) >= thresholds::usefulArithmeticPct);
}

std::string_view howToRelieve(Bound bound) {
    return bound == Bound::Compute
               ? "That is no roof: fewer or cheaper instructions would relieve it."
               : "That is no roof: fewer or wider accesses, or reusing data from registers, would "
                 "relieve it.";
}

/// The metrics that the rules need most, each standing for its family.
constexpr std::array neededByRules{ComputePct,  MemoryPct,    OccupancyPct, ThreadsPerInstruction,
                                   LoadSectors, BankConflicts};

std::vector<Metric> lackingMetrics(const MetricValues& metrics, Bound bound) {
    std::vector<Metric> lacking;
    for (const auto metric : neededByRules) {
        if (!metrics[metric]) {
            lacking.push_back(metric);
        }
    }
    if (lacking.empty() && bound == Bound::Unknown) {
        return {DramPct, L2Pct, L1Pct};
    }
    return lacking;
}

} // namespace

bool hasCountersForFindings(const Run& run) {
    return std::ranges::all_of(neededByRules, [&run](Metric metric) { return run.has(metric); });
}

Verdict verdictOf(const Run& run, Entries entries) {
    if (entries.empty()) {
        return {};
    }
    const auto& profile = run.profile();
    const auto metrics = aggregateMetrics(run, entries);
    const auto bound = classifyBound(metrics, profile.deviceFor(entries[0]));
    const auto lacking = lackingMetrics(metrics, bound);
    const bool saturated =
        bound != Bound::Unknown &&
        std::fmax(metrics.raw(ComputePct), metrics.raw(MemoryPct)) >= thresholds::saturatedPct;

    const auto& configs = profile.launches.config;
    const bool oneConfig = std::ranges::all_of(
        entries, [&](std::uint32_t entry) { return configs[entry] == configs[entries[0]]; });

    Verdict verdict{.sentence = describeBound(bound, metrics, oneConfig),
                    .findings = diagnose(run, entries)};
    verdict.collectCommand =
        lacking.empty() || !profile.mayBeOfNvidia() ? "" : collectCommand(lacking);
    verdict.atRoof =
        saturated && verdict.findings.empty() && lacking.empty() && isLastingLimit(bound, metrics);
    if (!verdict.findings.empty()) {
        const auto place = verdict.findings.front().place();
        const auto cause =
            lowerFirst(verdict.findings.front().title) + (place.empty() ? "" : " (" + place + ')');
        verdict.sentence =
            bound == Bound::Unknown
                ? "What to fix: " + cause + '.'
                : fmt::format("{}{} {}.", verdict.sentence,
                              saturated ? ", but much of that is waste:" : ". What to fix:", cause);
    } else if (verdict.atRoof) {
        const bool onCompute = bound == Bound::Compute || bound == Bound::Tensor;
        verdict.sentence = fmt::format("At its roof: {}. Only {} will make it much faster.",
                                       lowerFirst(verdict.sentence),
                                       onCompute ? "fewer or cheaper operations" : "fewer bytes");
    } else if (saturated && lacking.empty() && (bound != Bound::Compute || busiestPipe(metrics))) {
        verdict.sentence.append(". ").append(howToRelieve(bound));
    } else if (saturated) {
        verdict.sentence += ". It takes more counters to say whether all of that is useful.";
    } else {
        verdict.sentence += '.' + describeTopStall(metrics);
    }
    return verdict;
}

} // namespace rafter
