#include "model/analysis/compare/SuggestedPairs.h"

#include "model/base/Ascii.h"
#include "model/profile/names/KernelRole.h"
#include "model/profile/names/NameSyntax.h"

#include <map>
#include <set>

namespace rafter {
namespace {

/// A kernel that has no partner.
struct Single {
    const Summary* summary;
    std::set<std::string_view> words;
    std::string_view function;
    std::string range;
    /// The paired kernel that was launched last before it, and how many singles came between.
    std::optional<std::pair<const ComparisonRow*, int>> place;
};

using RowSide = std::optional<ComparedKernel> ComparisonRow::*;

std::vector<Single> singlesOf(const Run& run, std::span<const ComparisonRow> rows, RowSide side) {
    constexpr std::size_t mostSingles = 500;
    const auto& profile = run.profile();
    std::map<std::pair<std::int64_t, std::uint32_t>, const ComparisonRow*> byFirstLaunch;
    for (const auto& row : rows) {
        if (row.*side && !row.isArtifact) {
            const auto entry = (row.*side)->entries.front();
            byFirstLaunch[{profile.launches.startNs[entry], entry}] = &row;
        }
    }
    std::vector<Single> singles;
    std::pair<const ComparisonRow*, int> place{nullptr, 0};
    for (const auto& [first, row] : byFirstLaunch) {
        if (row->base && row->other) {
            place = {row, 0};
        } else if (const auto& summary = (row->*side)->summary; singles.size() < mostSingles) {
            const std::string_view name =
                categoryOfAnonymous(summary.name) ? std::string_view() : summary.shortName;
            // Sums come in the order of their times, not of their launches.
            Single single{&summary,
                          {},
                          name.substr(0, name.find_first_of("< ")),
                          withoutDigits(profile.rangePath(profile.launches.range[first.second])),
                          profile.sums.empty() ? std::optional(place) : std::nullopt};
            for (const auto word : wordsOf(name, true)) {
                if (!text::isOneOf(word, {"kernel", "Kernel", "cuda", "impl", "float", "half"}) &&
                    !isNumber(word)) {
                    single.words.insert(word);
                }
            }
            singles.push_back(std::move(single));
            ++place.second;
        }
    }
    return singles;
}

double likeness(const Single& before, const Single& after) {
    const auto shared =
        std::ranges::count_if(before.words, [&](auto word) { return after.words.contains(word); });
    const auto fewest = std::min(before.words.size(), after.words.size());
    double score = shared == 0
                       ? 0
                       : static_cast<double>(shared) *
                             (2.0 / static_cast<double>(before.words.size() + after.words.size()) +
                              1.0 / static_cast<double>(fewest));
    score =
        std::max(score, !before.function.empty() && before.function == after.function ? 1.6 : 0);
    score += before.place && before.place == after.place ? 1 : 0;
    score += before.range.empty() || after.range.empty() ? 0
             : before.range == after.range               ? 0.5
                                                         : -0.5;
    const auto first = before.summary->category;
    const auto second = after.summary->category;
    score += first == Category::Other || second == Category::Other ? 0
             : first == second                                     ? 0.3
                                                                   : -0.7;
    const auto agreeIn = [&](Metric metric) {
        return std::abs(std::log(after.summary->metrics.raw(metric) /
                                 before.summary->metrics.raw(metric))) < 0.2;
    };
    score += agreeIn(Metric::Flops) || agreeIn(Metric::DramBytes) ? 0.6 : 0;
    return score + (before.summary->launches == after.summary->launches ? 0 : -0.3);
}

} // namespace

KernelPairs suggestPairs(const Run& base, const Run& other, std::span<const ComparisonRow> rows) {
    constexpr double likely = 1.5;
    constexpr double clearLead = 0.25;
    const auto removed = singlesOf(base, rows, &ComparisonRow::base);
    const auto added = singlesOf(other, rows, &ComparisonRow::other);
    std::vector<std::vector<double>> scores(removed.size(), std::vector<double>(added.size()));
    for (std::size_t before = 0; before < removed.size(); ++before) {
        std::ranges::transform(added, scores[before].begin(), [&](const Single& after) {
            return likeness(removed[before], after);
        });
    }
    KernelPairs pairs;
    for (std::size_t before = 0; before < removed.size() && !added.empty(); ++before) {
        const auto after = static_cast<std::size_t>(std::ranges::max_element(scores[before]) -
                                                    scores[before].begin());
        const double best = scores[before][after];
        const auto isRival = [best](double score) { return score > best - clearLead; };
        if (scores[before][after] >= likely &&
            std::ranges::count_if(scores[before], isRival) == 1 &&
            std::ranges::count_if(scores, isRival,
                                  [after](const auto& row) { return row[after]; }) == 1) {
            pairs.emplace_back(removed[before].summary->shortName, added[after].summary->shortName);
        }
    }
    return pairs;
}

} // namespace rafter
