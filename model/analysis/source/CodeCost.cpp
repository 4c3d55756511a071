#include "model/analysis/source/CodeCost.h"

#include "model/analysis/Wording.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace rafter {
namespace {

std::string_view mainKind(std::array<double, instructionKindCount> amounts) {
    // Moves only serve the other instructions, so they are named where little else runs.
    constexpr double discount = 4;
    amounts[static_cast<std::size_t>(InstructionKind::Move)] /= discount;
    return kindLabel(
        static_cast<InstructionKind>(std::ranges::max_element(amounts) - amounts.begin()));
}

double samplesOf(const CodeCost& cost, std::initializer_list<std::string_view> reasons) {
    double samples = 0;
    for (const auto reason : reasons) {
        samples += cost.caused[*findStall(reason)];
    }
    return samples;
}

double ratioOf(std::optional<std::uint64_t> part, std::optional<std::uint64_t> whole) {
    return part && whole > 0U ? static_cast<double>(*part) / static_cast<double>(*whole) : missing;
}

std::string describeExecution(const CodeCost& part, const CodeCost& whole) {
    const auto share = known(ratioOf(part.counts.executed, whole.counts.executed));
    return share ? fmt::format("It runs {} of the instructions, chiefly {}.", pctText(100 * *share),
                               mainKind(part.executedByKind))
                 : fmt::format("Its time goes to running {}.", mainKind(part.causedByKind));
}

std::string describeWaiting(const CodeCost& part, const CodeCost& whole) {
    if (2 * part.causedByKind[static_cast<std::size_t>(InstructionKind::Call)] > part.samples()) {
        return "Its time goes to a subroutine that it calls, as for a 64-bit division or a math "
               "function.";
    }
    const auto kind = mainKind(part.causedByKind);
    const std::array<std::pair<double, std::string>, 7> causes{{
        {samplesOf(part, {"selected", "wait", "math_pipe_throttle", "dispatch_stall",
                          "branch_resolving", "misc"}),
         describeExecution(part, whole)},
        {samplesOf(part, {"long_scoreboard", "short_scoreboard"}),
         fmt::format("Warps wait for its {}.", mainKind(part.waitsByKind))},
        {samplesOf(part, {"lg_throttle", "mio_throttle", "tex_throttle"}),
         fmt::format("Its {} come faster than their queue empties.", kind)},
        {samplesOf(part, {"barrier"}), "Warps wait at its barrier for the rest of their block."},
        {samplesOf(part, {"drain", "membar"}), "Warps wait for writes to reach memory."},
        {samplesOf(part, {"no_instruction", "imc_miss"}),
         "Warps wait for its instructions or constants to be fetched."},
        {samplesOf(part, {"gmma", "sleeping"}),
         "Warps wait for asynchronous work, such as tensor operations or copies."},
    }};
    return std::ranges::max_element(causes, {}, &std::pair<double, std::string>::first)->second;
}

} // namespace

void CodeCost::add(const Instruction& instruction) {
    static const auto farWait = *findStall("long_scoreboard");
    static const auto nearWait = *findStall("short_scoreboard");
    const auto kind = static_cast<std::size_t>(instruction.kind);
    addSamples(caused, instruction.caused);
    counts += instruction.counts;
    causedByKind[kind] += totalSamples(instruction.caused);
    waitsByKind[kind] += instruction.caused[farWait] + instruction.caused[nearWait];
    executedByKind[kind] += static_cast<double>(instruction.counts.executed.value_or(0));
}

std::string causeOfCost(const CodeCost& part, const CodeCost& whole) {
    const auto& counts = part.counts;
    if (part.samples() <= 0 && counts.executed.value_or(0) == 0) {
        return {};
    }
    auto cause = describeWaiting(part, whole);
    if (const double neededPct = 100 * ratioOf(counts.idealGlobalSectors, counts.globalSectors);
        neededPct < thresholds::coalescedPct) {
        cause += fmt::format(" It needs only {} of the sectors that it moves.", pctText(neededPct));
    }
    if (const double passes = ratioOf(counts.sharedWavefronts, counts.idealSharedWavefronts);
        100 / passes < thresholds::conflictFreePct) {
        cause += fmt::format(" Bank conflicts take {:.1f} times the passes.", passes);
    }
    if (const double threads = ratioOf(counts.threadsExecuted, counts.executed);
        threads < thresholds::convergedThreads) {
        cause += fmt::format(" Only {:.1f} of a warp's 32 threads are active.", threads);
    }
    return cause;
}

std::string describeStalls(const StallSamples& samples, std::size_t most) {
    std::array<std::size_t, stallCount> reasons{};
    std::iota(reasons.begin(), reasons.end(), 0);
    std::ranges::stable_sort(reasons, std::greater(),
                             [&](std::size_t reason) { return samples[reason]; });
    std::string text;
    for (const auto reason : std::span(reasons).first(std::min(most, stallCount))) {
        if (const double pct = 100 * samples[reason] / totalSamples(samples); pct >= 0.5) {
            text += fmt::format("{}{} {:.0f} %", text.empty() ? "" : ", ",
                                stallReasons()[reason].label, pct);
        }
    }
    return text;
}

} // namespace rafter
