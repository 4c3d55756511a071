#include "model/analysis/Subset.h"
#include "model/analysis/Summary.h"
#include "model/analysis/findings/Diagnosis.h"
#include "model/analysis/findings/Rule.h"
#include "model/analysis/findings/RunRule.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter {
namespace {

void sortBySaving(std::vector<Finding>& findings) {
    std::ranges::stable_sort(findings, std::greater(), &Finding::savingNs);
}

/// `parts` are findings of one kind, of one kernel each.
Finding merge(const Run& run, std::vector<Finding> parts) {
    sortBySaving(parts);
    auto merged = parts.front();
    for (const auto& part : std::span(parts).subspan(1)) {
        if (part.savingNs) {
            merged.savingNs = merged.savingNs.value_or(0) + *part.savingNs;
        }
        // A kernel has one part for each GPU model.
        if (std::ranges::count(merged.kernels, part.kernels.front()) == 0) {
            merged.kernels.push_back(part.kernels.front());
        }
    }
    const auto& first = run.profile().kernels[merged.kernels.front()].shortName;
    const auto count = merged.kernels.size();
    merged.evidence =
        fmt::format("{}{}: {}", count > 1 ? fmt::format("{} kernels, led by ", count) : "", first,
                    merged.evidence);
    return merged;
}

} // namespace

bool isOfWholeRun(const Finding& finding) {
    return findKernelRule(finding.id) == nullptr;
}

std::vector<Finding> fixFirst(const Run& run, Entries entries, const Filter& filter) {
    std::map<const KernelRule*, std::vector<Finding>> byRule;
    const auto kernels = groupEntries(run, entries, GroupBy::Kernel);
    for (const auto& group : kernels.groups) {
        for (auto& finding : diagnose(run, kernels.entries(group))) {
            auto& parts = byRule[findKernelRule(finding.id)];
            parts.push_back(std::move(finding));
        }
    }
    const double totalNs = totalDurationNs(run.profile(), entries).value_or(missing);
    std::vector<Finding> findings;
    for (auto& [rule, parts] : byRule) {
        auto merged = merge(run, std::move(parts));
        const double smallestPct =
            std::max(thresholds::smallestRunSavingPct, rule->smallestRunSharePct);
        if (!(100 * merged.savingNs.value_or(missing) / totalNs < smallestPct)) {
            findings.push_back(std::move(merged));
        }
    }
    const bool isOfAllWork =
        isWholeRun(run, entries) || (filter != Filter() && !filter.picksKernels());
    const auto activity = isOfAllWork ? run.activityIn(filter.scope()) : nullptr;
    const RunSuspect suspect{run, entries, filter.scope(), isOfAllWork, activity.get()};
    using namespace rules;
    for (const auto rule :
         {slowInput, hostSync, allocator, hostCode, launchOverhead, transfers, misaligned,
          unfusedAttention, unfusedElementwise, exposedCommunication, straggler}) {
        if (auto finding = rule(suspect)) {
            findings.push_back(std::move(*finding));
        }
    }
    sortBySaving(findings);
    return findings;
}

} // namespace rafter
