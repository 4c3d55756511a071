#include "model/analysis/compare/TimeChange.h"

#include "model/analysis/metrics/Thresholds.h"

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

double floorNs(double launchNs, double launches) {
    return std::max(std::min(thresholds::driftNs, thresholds::driftPct / 100 * launchNs),
                    thresholds::jitterNs / std::sqrt(launches));
}

/// The same program repeats its slow and fast launches in the same order, which is no noise. This
/// is the variance of the mean that is left if each launch grew by one amount, or by one factor.
double pairedVariance(const Profile& base, const Profile& other, const Sides& sides,
                      double baseMeanNs, double otherMeanNs) {
    const auto count = sides[0].size();
    if (count != sides[1].size() || countLaunches(base, sides[0]) != count ||
        countLaunches(other, sides[1]) != count) {
        return missing;
    }
    double byAmount = 0;
    double byFactor = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const double beforeNs = base.launches.durationNs[sides[0][index]];
        const double afterNs = other.launches.durationNs[sides[1][index]];
        byAmount += std::pow(afterNs - beforeNs - (otherMeanNs - baseMeanNs), 2);
        byFactor += std::pow(afterNs - beforeNs * otherMeanNs / baseMeanNs, 2);
    }
    const auto launches = static_cast<double>(count);
    return std::fmin(byAmount, byFactor) / (launches - 1) / launches;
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
        // A single launch shows no spread of its own, so it is given that of the other side.
        double baseSpread = base.stddevNs.value_or(other.stddevNs.value_or(0));
        double otherSpread = other.stddevNs.value_or(baseSpread);
        if (100 * std::abs(otherCount - baseCount) <= thresholds::sameLaunchesPct * baseCount) {
            baseSpread = std::min(baseSpread, thresholds::noisySpreadPct / 100 * *base.meanNs);
            otherSpread = std::min(otherSpread, thresholds::noisySpreadPct / 100 * *other.meanNs);
        }
        const double variance =
            std::fmin(baseSpread * baseSpread / baseCount + otherSpread * otherSpread / otherCount,
                      pairedVariance(m_base, m_other, sides, *base.meanNs, *other.meanNs));
        m_change.baseNs += baseCount * *base.meanNs;
        m_change.otherNs += baseCount * *other.meanNs;
        m_floorNs += baseCount * floorNs(std::min(*base.meanNs, *other.meanNs),
                                         std::min(baseCount, otherCount));
        m_variance += baseCount * baseCount * variance;
        m_empty = false;
    }

    TimeChange result() const {
        return m_empty ? TimeChange{missing, missing}
                       : TimeChange{m_change.baseNs, m_change.otherNs,
                                    std::max(m_floorNs,
                                             thresholds::standardErrors * std::sqrt(m_variance))};
    }

private:
    const Profile& m_base;
    const Profile& m_other;
    TimeChange m_change;
    double m_floorNs = 0;
    double m_variance = 0;
    bool m_empty = true;
};

} // namespace

TimeChange compareTotals(ComparedRun base, ComparedRun other) {
    const double baseNs = totalDurationNs(base.run.profile(), base.entries).value_or(missing);
    const double otherNs = totalDurationNs(other.run.profile(), other.entries).value_or(missing);
    const auto launches = std::max(
        1.0, static_cast<double>(countLaunches(base.run.profile(), base.entries).value_or(1)));
    return {baseNs, otherNs, launches * floorNs(std::min(baseNs, otherNs) / launches, launches)};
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
