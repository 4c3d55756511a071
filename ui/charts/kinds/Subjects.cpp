#include "ui/charts/kinds/Subjects.h"

#include "model/analysis/Wording.h"
#include "model/base/Utf8.h"
#include "ui/charts/kinds/ModelledWork.h"
#include "ui/charts/kinds/RunCaptions.h"

#include <QStringList>

#include <algorithm>
#include <map>

namespace rafter {
namespace {

Side sideOf(const Run& run, Entries entries) {
    return {&run, {entries.begin(), entries.end()}, summarise(run, entries)};
}

std::string labelOf(const Run& run, const Grouping& grouping, const Group& group) {
    const auto& profile = run.profile();
    const auto entry = grouping.entries(group).front();
    auto label = groupShortName(run, grouping.by, group);
    if (grouping.by == GroupBy::Launch) {
        label += " #" + std::to_string(entry);
    } else if (grouping.by == GroupBy::Config && profile.launches.config[entry] != none) {
        label += ", " + describeConfig(profile.configs[profile.launches.config[entry]]);
    }
    return label;
}

/// "mm 2×[8,8] float" for "aten::mm [8,8] [8,8] float".
std::string shapeLabel(const std::string& name) {
    const auto words =
        QString::fromStdString(name.substr(name.starts_with("aten::") ? 6 : 0)).split(' ');
    QStringList label;
    for (auto first = words.begin(); first != words.end();) {
        const auto end =
            std::find_if(first, words.end(), [&](const QString& word) { return word != *first; });
        label << (end - first > 1 ? QString::number(end - first) + u'×' : QString()) + *first;
        first = end;
    }
    return label.join(' ').toStdString();
}

/// Gives the larger weight to what comes first.
struct SubjectWeight {
    Ranking ranking = Ranking::Longest;
    double stepRatio = 1;

    double operator()(double baseNs, double otherNs) const {
        return ranking == Ranking::Longest ? std::max(baseNs, otherNs)
                                           : std::abs(otherNs / stepRatio - baseNs);
    }
};

/// Each of these three adds the first subjects, and returns how many there are in all.
std::size_t addGroups(Subjects& subjects, Entries entries, std::size_t top) {
    const auto& run = *subjects.runs.front();
    const auto grouping = groupEntries(run, entries, subjects.by);
    for (const auto& group :
         std::span(grouping.groups).first(std::min(top, grouping.groups.size()))) {
        subjects.list.push_back({groupName(run, subjects.by, group),
                                 labelOf(run, grouping, group),
                                 {sideOf(run, grouping.entries(group))}});
    }
    return grouping.groups.size();
}

std::size_t addComparedKernels(Subjects& subjects, const Comparison& comparison, std::size_t top,
                               SubjectWeight weightOf) {
    const auto timeOf = [](const std::optional<ComparedKernel>& kernel) {
        return kernel ? kernel->summary.durationNs.value_or(0) : 0;
    };
    std::vector<std::reference_wrapper<const ComparisonRow>> rows(comparison.rows.begin(),
                                                                  comparison.rows.end());
    std::ranges::stable_sort(rows, std::greater{}, [&](const ComparisonRow& row) {
        return weightOf(timeOf(row.base), timeOf(row.other));
    });
    const auto side = [](const RunPtr& run, const std::optional<ComparedKernel>& kernel) {
        return kernel ? std::optional(Side{run.get(), kernel->entries, kernel->summary})
                      : std::nullopt;
    };
    for (const ComparisonRow& row : std::span(rows).first(std::min(top, rows.size()))) {
        subjects.list.push_back(
            {row.name,
             row.shortName,
             {side(comparison.base, row.base), side(comparison.other, row.other)},
             row.status});
    }
    return comparison.rows.size();
}

std::size_t addGroupsPairedByName(Subjects& subjects, const EntriesByRun& entries, std::size_t top,
                                  SubjectWeight weightOf) {
    struct Pair {
        std::string name;
        std::array<double, 2> durationsNs{};
        EntriesByRun entries = EntriesByRun(2);
    };

    std::map<std::string, std::size_t> places;
    std::vector<Pair> pairs;
    for (std::size_t side = 0; side < 2; ++side) {
        const auto& run = *subjects.runs[side];
        const auto grouping = groupEntries(run, entries[side], subjects.by);
        for (const auto& group : grouping.groups) {
            const auto name = groupName(run, subjects.by, group);
            const auto [place, isNew] = places.emplace(name, pairs.size());
            auto& pair = isNew ? pairs.emplace_back(Pair{name}) : pairs[place->second];
            pair.durationsNs[side] += known(group.durationNs).value_or(0);
            std::ranges::copy(grouping.entries(group), std::back_inserter(pair.entries[side]));
        }
    }
    std::ranges::stable_sort(pairs, std::greater{}, [&](const Pair& pair) {
        return weightOf(pair.durationsNs[0], pair.durationsNs[1]);
    });
    for (const auto& pair : std::span(pairs).first(std::min(top, pairs.size()))) {
        Subject subject{pair.name, pair.name, {std::nullopt, std::nullopt}};
        for (std::size_t side = 0; side < 2; ++side) {
            if (!pair.entries[side].empty()) {
                subject.sides[side] = sideOf(*subjects.runs[side], pair.entries[side]);
            }
        }
        subjects.list.push_back(std::move(subject));
    }
    return pairs.size();
}

/// Puts each range below the nearest one that encloses it, under the rest of its path.
void nestRanges(std::vector<Subject>& list) {
    std::map<std::string_view, std::size_t> ranks;
    for (std::size_t rank = 0; rank < list.size(); ++rank) {
        ranks.emplace(list[rank].name, rank);
    }
    std::vector<std::pair<std::vector<std::size_t>, std::size_t>> ancestries;
    for (std::size_t rank = 0; rank < list.size(); ++rank) {
        const std::string_view path = list[rank].name;
        std::vector<std::size_t> ancestry;
        for (auto end = path.find('/'); end != std::string::npos; end = path.find('/', end + 1)) {
            if (const auto found = ranks.find(path.substr(0, end)); found != ranks.end()) {
                ancestry.push_back(found->second);
                list[rank].label = path.substr(end + 1);
            }
        }
        list[rank].depth = static_cast<int>(ancestry.size());
        ancestry.push_back(rank);
        ancestries.emplace_back(std::move(ancestry), rank);
    }
    std::ranges::sort(ancestries);
    std::vector<Subject> nested;
    nested.reserve(list.size());
    for (const auto& [ancestry, rank] : ancestries) {
        nested.push_back(std::move(list[rank]));
    }
    list = std::move(nested);
}

void addRest(Subjects& subjects, EntriesByRun entries) {
    const auto label = "Other (" + subjects.counted(subjects.restCount) + ')';
    Subject rest{.name = label, .label = label, .isRest = true};

    for (std::size_t side = 0; side < entries.size(); ++side) {
        const auto& run = *subjects.runs[side];
        std::vector<bool> shown(run.profile().launches.size());
        for (const auto& subject : subjects.list) {
            for (const auto entry :
                 subject.sides[side] ? subject.sides[side]->entries : Entries()) {
                shown[entry] = true;
            }
        }
        std::erase_if(entries[side], [&](std::uint32_t entry) { return shown[entry]; });
        rest.sides.push_back(entries[side].empty() ? std::nullopt
                                                   : std::optional(sideOf(run, entries[side])));
    }
    // Nothing is left if only ranges inside those on show were cut.
    if (rest.sides.front() || rest.sides.back()) {
        subjects.list.push_back(std::move(rest));
    }
}

} // namespace

std::vector<const Side*> Subjects::sides() const {
    std::vector<const Side*> all;
    for (const auto& subject : list) {
        for (const auto& side : subject.sides) {
            if (side) {
                all.push_back(&*side);
            }
        }
    }
    return all;
}

std::string Subjects::counted(std::size_t count) const {
    const std::string one(by == GroupBy::Config ? "configuration" : groupById(by));
    return rafter::counted(count, one,
                           by == GroupBy::Launch     ? "launches"
                           : by == GroupBy::Category ? "categories"
                                                     : one + 's');
}

double stepRatioOf(const Comparison& comparison) {
    return comparison.isPerStep() ? comparison.workRatio->value : 1;
}

EntriesByRun entriesByRun(const ChartInput& input) {
    if (!input.comparison) {
        return {input.entries};
    }
    EntriesByRun entries(2);
    for (const auto& row : input.comparison->rows) {
        for (const auto& [side, all] : {std::tie(row.base, entries[0]), {row.other, entries[1]}}) {
            if (side) {
                all.insert(all.end(), side->entries.begin(), side->entries.end());
            }
        }
    }
    return entries;
}

Subjects collectSubjects(const ChartInput& input, const SubjectChoice& choice) {
    const auto& [by, top, rest, ranking, modelled] = choice;
    Subjects subjects{.by = input.comparison && isOfKernels(by) ? GroupBy::Kernel : by,
                      .runs = runsOf(input),
                      .runLabels = runLabelsOf(input)};
    auto entries = entriesByRun(input);
    for (std::size_t side = 0; modelled && side < entries.size(); ++side) {
        entries[side] = modelledEntries(*subjects.runs[side], entries[side]);
    }
    const auto count = !input.comparison ? addGroups(subjects, entries.front(), top)
                       : isOfKernels(by)
                           ? addComparedKernels(subjects, *input.comparison, top,
                                                {ranking, stepRatioOf(*input.comparison)})
                           : addGroupsPairedByName(subjects, entries, top,
                                                   {ranking, stepRatioOf(*input.comparison)});
    subjects.restCount = count - subjects.list.size();
    if (by == GroupBy::Range) {
        nestRanges(subjects.list);
    } else if (by == GroupBy::Step && ranking == Ranking::Longest) {
        std::ranges::stable_sort(subjects.list, {}, [](const Subject& step) {
            const auto& side = step.sides.back() ? *step.sides.back() : *step.sides.front();
            return std::pair(!step.sides.back(),
                             side.run->profile().launches.startNs[side.entries.front()]);
        });
    }
    for (auto& subject : subjects.list) {
        subject.label = elideMiddle(
            by == GroupBy::Shape ? shapeLabel(subject.label) : subject.label, longestLabel);
        for (auto& side : subject.sides) {
            if (side && modelled) {
                addModelledWork(*side);
            }
        }
    }
    if (rest == Rest::Merge && subjects.restCount > 0) {
        addRest(subjects, std::move(entries));
    }
    subjects.hiddenCount = std::erase_if(subjects.list, [&](const Subject& subject) {
        return input.edits.hidden.contains(subject.label);
    });
    return subjects;
}

} // namespace rafter
