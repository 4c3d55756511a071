#include "model/analysis/findings/Diagnosis.h"

#include "model/analysis/Aggregate.h"
#include "model/analysis/Summary.h"
#include "model/analysis/findings/FaultyLine.h"
#include "model/analysis/findings/Rule.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter {
namespace {

/// Findings of one kind, with the words of the part that saves the most.
class Merger {
public:
    void add(Finding finding, double weight) {
        const auto found = std::ranges::find(m_findings, finding.id, &Finding::id);
        const auto index = static_cast<std::size_t>(found - m_findings.begin());
        if (found == m_findings.end()) {
            m_findings.push_back(std::move(finding));
            m_weights.push_back({weight, weight});
            return;
        }
        auto& weights = m_weights[index];
        weights.total += weight;
        if (finding.savingNs) {
            found->savingNs = found->savingNs.value_or(0) + *finding.savingNs;
        }
        if (weight > weights.largest) {
            weights.largest = weight;
            found->evidence = std::move(finding.evidence);
            found->advice = std::move(finding.advice);
            found->observations = std::move(finding.observations);
        }
    }

    std::vector<Finding> largestFirst(double smallestWeight) && {
        std::multimap<double, std::size_t, std::greater<>> ranking;
        for (std::size_t index = 0; index < m_findings.size(); ++index) {
            if (m_weights[index].total >= smallestWeight) {
                ranking.emplace(m_weights[index].total, index);
            }
        }
        std::vector<Finding> ranked;
        for (const auto& [weight, index] : ranking) {
            ranked.push_back(std::move(m_findings[index]));
        }
        return ranked;
    }

private:
    struct Weights {
        double total;
        double largest;
    };

    std::vector<Finding> m_findings;
    std::vector<Weights> m_weights;
};

/// `launchNs` may be missing.
double savedShare(const KernelRule& rule, const Waste& waste, double launchNs) {
    if (rule.removesKernel) {
        return 1;
    }
    const double fixed = std::min(1.0, known(thresholds::launchFloorNs / launchNs).value_or(0));
    return 1 - std::max(fixed + (1 - fixed) * std::clamp(waste.remaining, 0.0, 1.0), waste.floor);
}

template <typename Report>
void applyRules(const Suspect& suspect, double launchNs, const Report& report) {
    for (const auto& rule : kernelRules()) {
        auto waste = rule.apply(suspect);
        if (!waste) {
            continue;
        }
        if (const double share = savedShare(rule, *waste, launchNs);
            100 * share >= thresholds::smallestSavingPct) {
            report(rule, std::move(*waste), share);
        }
        if (rule.removesKernel) {
            return;
        }
    }
}

} // namespace

std::vector<Finding> diagnose(const Run& run, Entries entries) {
    if (entries.empty()) {
        return {};
    }
    const auto& profile = run.profile();
    const auto kernel = profile.launches.kernel[entries.front()];
    const bool fromLibrary = isLibraryKernel(profile.kernels[kernel].name);
    // Communication uses few blocks on purpose, and spends its time waiting for peers.
    if (profile.kernels[kernel].category == Category::Communication) {
        return {};
    }
    const auto role = roleOf(profile.kernels[kernel]);
    const auto kernelNs = totalDurationNs(profile, entries);
    const auto configs = groupEntries(run, entries, GroupBy::Config);

    const auto caches = profile.capture.cacheControl();
    const bool coldCaches =
        caches == CacheControl::Flushed ||
        (caches == CacheControl::Unknown && profile.capture.profiler() == Profiler::Ncu);

    Merger merger;
    for (const auto& group : configs.groups) {
        const auto launches = configs.entries(group);
        const auto device = profile.deviceFor(launches.front());
        const double addedNs = run.addedNs(launches);
        const auto& beside = run.overlap().besideCommunication;
        const bool sharesGpu =
            !beside.empty() && 4 * std::ranges::count_if(launches, [&](auto entry) {
                                   return beside[entry];
                               }) > std::ssize(launches);
        Suspect suspect{
            .kernel = profile.kernels[kernel],
            .device = device,
            .config = configOf(profile, profile.launches.config[launches.front()]),
            .metrics = aggregateMetrics(run, launches),
            .runSharePct = 100 * kernelNs.value_or(missing) / run.durationNs().value_or(missing),
            .role = role,
            .fromLibrary = fromLibrary,
            .coldCaches = coldCaches,
        };
        suspect.bound = classifyBound(suspect.metrics, suspect.device);
        const auto count = countLaunches(profile, launches);
        const double launchNs = count ? addedNs / static_cast<double>(*count) : missing;
        suspect.launchNs = launchNs;
        suspect.launches = static_cast<double>(count.value_or(1));
        // Without durations, every launch weighs the same.
        const double weight =
            kernelNs ? known(addedNs).value_or(0) : static_cast<double>(launches.size());
        applyRules(suspect, launchNs, [&](const KernelRule& rule, Waste waste, double share) {
            const bool aboutTheGrid = std::ranges::count(rule.proof, Metric::GridBlocks) > 0;
            if (aboutTheGrid && sharesGpu) {
                return;
            }
            if (configs.groups.size() > 1 && !rule.removesKernel && !aboutTheGrid &&
                suspect.config.grid) {
                waste.evidence += fmt::format(" Seen with {}.", describeConfig(suspect.config));
            }
            merger.add({std::string(rule.id),
                        std::string(rule.title),
                        known(share * addedNs),
                        std::move(waste.evidence),
                        std::move(waste.advice),
                        {kernel},
                        std::move(waste.observations)},
                       share * weight);
        });
    }
    auto findings =
        std::move(merger).largestFirst(thresholds::smallestSavingPct / 100 *
                                       kernelNs.value_or(static_cast<double>(entries.size())));
    for (auto& finding : findings) {
        locateFault(finding, profile.kernels[kernel], findKernelRule(finding.id)->suspicion);
    }
    return findings;
}

} // namespace rafter
