#include "model/analysis/compare/TimeChange.h"

#include "model/analysis/metrics/Thresholds.h"
#include "model/base/Median.h"

#include <algorithm>
#include <set>

namespace rafter {
namespace {

using Sides = std::array<std::vector<std::uint32_t>, 2>;

/// Blocks and threads. Some sources give only these totals, and registers change with the code.
using LaunchSize = std::pair<double, double>;

LaunchSize shapeOf(const Profile& profile, std::uint32_t entry) {
    const auto& config = configOf(profile, profile.launches.config[entry]);
    return {config.grid ? volume(*config.grid) : 0, config.block ? volume(*config.block) : 0};
}

double driftOf(double launchNs) {
    return std::min(thresholds::driftNs, thresholds::driftPct / 100 * launchNs);
}

/// Empty unless every entry is a single launch.
std::vector<double> durationsOf(const Profile& profile, Entries entries) {
    std::vector<double> durationsNs;
    for (const auto entry : entries) {
        if (profile.launchCount(entry) != 1U) {
            return {};
        }
        if (profile.launches.durationNs[entry] > 0) {
            durationsNs.push_back(profile.launches.durationNs[entry]);
        }
    }
    return durationsNs;
}

/// How many times as long the launches of `otherNs` take as those of `baseNs`. Both are sorted and
/// met quantile by quantile. Each quantile weighs as much as its shorter side, so that a launch
/// that is slow in one run alone weighs little, and the extreme ratios are trimmed off.
double robustRatio(std::vector<double> baseNs, std::vector<double> otherNs) {
    std::ranges::sort(baseNs);
    std::ranges::sort(otherNs);
    const auto count = std::min(baseNs.size(), otherNs.size());
    const auto quantile = [count](const std::vector<double>& sorted, std::size_t index) {
        return sorted[(2 * index + 1) * sorted.size() / (2 * count)];
    };
    std::vector<std::pair<double, double>> ratios; // With their weights.
    double totalWeight = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const double beforeNs = quantile(baseNs, index);
        const double afterNs = quantile(otherNs, index);
        totalWeight += ratios.emplace_back(afterNs / beforeNs, std::min(beforeNs, afterNs)).second;
    }
    std::ranges::sort(ratios);
    const double trimmed = totalWeight * std::clamp(1.5 / static_cast<double>(count), 0.1, 0.45);
    double reached = 0;
    double sum = 0;
    for (const auto& [ratio, weight] : ratios) {
        sum += ratio * std::max(0.0, std::min(reached + weight, totalWeight - trimmed) -
                                         std::max(reached, trimmed));
        reached += weight;
    }
    return sum / (totalWeight - 2 * trimmed);
}

/// The ratio of two sets of launches, and how much one launch varies, as a share of its time.
struct Ratio {
    double value;
    double spread;
};

Ratio ratioOfLaunches(const std::vector<double>& baseNs, const std::vector<double>& otherNs) {
    const auto spreadOf = [](const std::vector<double>& durationsNs) {
        return robustSpreadOf(durationsNs) / medianOf(durationsNs);
    };
    double spread = std::max(spreadOf(baseNs), spreadOf(otherNs));
    // The same program repeats its slow and fast launches in the same order, which is no noise.
    if (baseNs.size() == otherNs.size()) {
        std::vector<double> ratios(baseNs.size());
        std::ranges::transform(otherNs, baseNs, ratios.begin(), std::divides());
        spread = std::min(spread, spreadOf(ratios) / std::sqrt(2.0));
    }
    return {robustRatio(baseNs, otherNs), std::min(spread, thresholds::noisySpreadPct / 100)};
}

/// For sources that give only a kernel's count, mean, median and extremes.
Ratio ratioOfSums(const DurationStats& base, const DurationStats& other, double baseCount,
                  double otherCount) {
    const auto ratioOf = [&](std::optional<double> DurationStats::* figure) {
        return (other.*figure).value_or(missing) / (base.*figure).value_or(missing);
    };
    const double mean = ratioOf(&DurationStats::meanNs);
    const double median = ratioOf(&DurationStats::medianNs);
    const double longest = ratioOf(&DurationStats::maxNs);
    if (std::min(baseCount, otherCount) >= 3 && (longest > 2 * median || longest < median / 2)) {
        const auto withoutLongest = [](const DurationStats& stats, double count) {
            return (*stats.meanNs * count - *stats.maxNs) / (count - 1);
        };
        return {withoutLongest(other, otherCount) / withoutLongest(base, baseCount),
                thresholds::noisySpreadPct / 400};
    }
    const double spread = std::fmax(base.stddevNs.value_or(0) / *base.meanNs,
                                    other.stddevNs.value_or(0) / *other.meanNs);
    // A wide spread is a mix of problem sizes. That is no noise while the mix stays the same: the
    // counts are alike, or the median and the extremes moved with the mean.
    const auto movedAlike = [mean](double ratio) {
        return std::abs(ratio - mean) < std::abs(mean - 1) / 2;
    };
    const bool isSameMix =
        100 * std::abs(otherCount - baseCount) <= thresholds::sameLaunchesPct * baseCount ||
        (movedAlike(median) && movedAlike(longest));
    return {mean, isSameMix ? std::min(spread, thresholds::noisySpreadPct / 100) : spread};
}

/// One grid may serve other problem sizes elsewhere in the program, as a GEMM does in the backward
/// pass. Drops the launches of the ranges that one side has on top of the other's.
void keepSharedRanges(const Profile& base, const Profile& other, Sides& sides) {
    const std::array profiles{&base, &other};
    std::array<std::map<std::uint32_t, std::string>, 2> paths;
    std::array<std::set<std::string>, 2> names;
    for (const std::size_t side : {0U, 1U}) {
        for (const auto entry : sides[side]) {
            const auto range = profiles[side]->launches.range[entry];
            if (const auto [path, added] = paths[side].try_emplace(range); added) {
                names[side].insert(path->second = profiles[side]->rangePath(range));
            }
        }
    }
    // Where both sides have ranges of their own, those may be the same work under new names.
    for (const std::size_t side : {0U, 1U}) {
        if (std::ranges::includes(names[side], names[1 - side])) {
            std::erase_if(sides[side], [&](std::uint32_t entry) {
                return !names[1 - side].contains(
                    paths[side][profiles[side]->launches.range[entry]]);
            });
        }
    }
}

/// Adds up configurations, each weighted by its launches in the base.
class Mix {
public:
    Mix(const Profile& base, const Profile& other) : m_base(base), m_other(other) {}

    void add(const Sides& sides) {
        const auto base = durationStats(m_base, sides[0]);
        const auto other = durationStats(m_other, sides[1]);
        if (!base.meanNs || !other.meanNs) {
            return;
        }
        const auto baseCount = static_cast<double>(*countLaunches(m_base, sides[0]));
        const auto otherCount = static_cast<double>(*countLaunches(m_other, sides[1]));
        const auto baseNs = durationsOf(m_base, sides[0]);
        const auto otherNs = durationsOf(m_other, sides[1]);
        const auto ratio = baseNs.empty() || otherNs.empty()
                               ? ratioOfSums(base, other, baseCount, otherCount)
                               : ratioOfLaunches(baseNs, otherNs);
        // A slow launch in one run alone must not make this configuration weigh more.
        const double launchNs = std::fmin(*base.meanNs, *other.meanNs / ratio.value);
        const double afterNs = known(launchNs * ratio.value).value_or(*other.meanNs);
        const double shorterNs = std::min(launchNs, afterNs);
        const double chanceNs =
            std::max(thresholds::jitterNs / std::min(baseCount, otherCount),
                     thresholds::standardErrors * known(ratio.spread).value_or(0) * shorterNs *
                         std::sqrt(1 / baseCount + 1 / otherCount));
        m_change.baseNs += baseCount * launchNs;
        m_change.otherNs += baseCount * afterNs;
        m_change.driftNs += baseCount * driftOf(shorterNs);
        m_change.chanceNs = std::hypot(m_change.chanceNs, baseCount * chanceNs);
        m_empty = false;
    }

    TimeChange result() const { return m_empty ? TimeChange{missing, missing} : m_change; }

private:
    const Profile& m_base;
    const Profile& m_other;
    TimeChange m_change;
    bool m_empty = true;
};

} // namespace

TimeChange compareTotals(ComparedRun base, ComparedRun other) {
    const double baseNs = totalDurationNs(base.run.profile(), base.entries).value_or(missing);
    const double otherNs = totalDurationNs(other.run.profile(), other.entries).value_or(missing);
    const auto launches = std::max(
        1.0, static_cast<double>(countLaunches(base.run.profile(), base.entries).value_or(1)));
    return {baseNs, otherNs, launches * driftOf(std::min(baseNs, otherNs) / launches),
            thresholds::jitterNs * std::sqrt(launches)};
}

TimeChange compareLaunches(ComparedRun base, ComparedRun other) {
    const std::array runs{base, other};
    std::map<LaunchSize, Sides> byShape;
    for (const std::size_t side : {0U, 1U}) {
        const auto& profile = runs[side].run.profile();
        if (!countLaunches(profile, runs[side].entries)) {
            return compareTotals(base, other);
        }
        for (const auto entry : runs[side].entries) {
            byShape[shapeOf(profile, entry)][side].push_back(entry);
        }
    }
    // Shapes that only one side has are taken together: a fix may have changed the grid.
    Mix mix(base.run.profile(), other.run.profile());
    Sides unmatched;
    for (auto& [shape, sides] : byShape) {
        if (!sides[0].empty() && !sides[1].empty()) {
            keepSharedRanges(base.run.profile(), other.run.profile(), sides);
            mix.add(sides);
            continue;
        }
        for (const std::size_t side : {0U, 1U}) {
            unmatched[side].insert(unmatched[side].end(), sides[side].begin(), sides[side].end());
        }
    }
    for (auto& entries : unmatched) {
        std::ranges::sort(entries);
    }
    mix.add(unmatched);
    return mix.result();
}

} // namespace rafter
