#include "model/analysis/Grouping.h"

#include "model/base/Numbering.h"

#include <algorithm>
#include <utility>

namespace rafter {
namespace {

constexpr std::string_view needsStacks = "Record with torch.profiler's with_stack=True.";
constexpr auto groupingInfos = std::to_array<GroupByInfo>({
    {GroupBy::Kernel, "kernel", "Kernel", "Kernel", "Kernels"},
    {GroupBy::Config, "config", "Configuration", "Kernel", "Launch configurations"},
    {GroupBy::Launch, "launch", "Launch", "Kernel", "Launches"},
    {GroupBy::Category, "category", "Category", "Category", "Categories"},
    {GroupBy::Range, "range", "Range", "Range", "Ranges, in GPU time",
     "Mark the program with NVTX ranges."},
    {GroupBy::Operator, "operator", "Operator", "Operator", "Operators",
     "Record with torch.profiler."},
    {GroupBy::Module, "module", "Module", "Module", "Modules", needsStacks},
    {GroupBy::Function, "function", "Python function", "Function", "Python functions", needsStacks},
    {GroupBy::Shape, "shape", "Shape", "Operator and shapes", "Operators by shape",
     "Record with torch.profiler's record_shapes=True."},
    {GroupBy::Step, "step", "Step", "Step", "Steps",
     "Put each step in a range, and name it with --step."},
});

/// The key of each launch; for a category, its kernel. Empty if no launch has one.
const std::vector<std::uint32_t>& keysOf(const Run& run, GroupBy by) {
    switch (by) {
    case GroupBy::Range:
        return run.profile().launches.range;
    case GroupBy::Operator:
        return run.profile().launches.op;
    case GroupBy::Module:
        return run.operators().moduleOfLaunch;
    case GroupBy::Function:
        return run.operators().functionOfLaunch;
    case GroupBy::Shape:
        return run.operators().shapeOfLaunch;
    case GroupBy::Step:
        return run.stepIndex().ofLaunch;
    default:
        return run.profile().launches.kernel;
    }
}

/// Hands out one group for each key, configuration and GPU model.
class GroupIndex {
public:
    explicit GroupIndex(std::vector<Group>& groups) : m_groups(groups) {}

    std::uint32_t find(std::uint32_t key, std::uint32_t config, std::uint16_t model) {
        if (model >= m_byModel.size()) {
            m_byModel.resize(model + 1U);
        }
        auto& [keys, groups] = m_byModel[model];
        const auto number = keys.number(pairKey(config, key));
        if (number == groups.size()) {
            groups.push_back(static_cast<std::uint32_t>(m_groups.size()));
            m_groups.push_back({.key = key});
        }
        return groups[number];
    }

    /// The group of a range, made after those of the ranges around it.
    std::uint32_t findRange(const Profile& profile, std::uint32_t range, std::uint16_t model) {
        if (model < m_byModel.size()) {
            if (const auto number = m_byModel[model].keys.find(range); number != none) {
                return m_byModel[model].groups[number];
            }
        }
        std::vector<std::uint32_t> path{range};
        while (path.back() != none && profile.ranges[path.back()].parent != none) {
            path.push_back(profile.ranges[path.back()].parent);
        }
        auto parent = none;
        for (; !path.empty(); path.pop_back()) {
            const auto group = find(path.back(), 0, model);
            m_groups[group].parent = std::exchange(parent, group);
        }
        return parent;
    }

private:
    struct OfModel {
        Numbering keys;
        std::vector<std::uint32_t> groups;
    };

    std::vector<Group>& m_groups;
    std::vector<OfModel> m_byModel;
};

/// Lays the entries out so that each group, with the groups below it, is one stretch of `order`.
void layOut(Grouping& grouping, Entries entries, const std::vector<std::uint32_t>& groupOfEntry) {
    auto& groups = grouping.groups;
    std::vector<std::uint32_t> sizes(groups.size());
    for (const auto group : groupOfEntry) {
        ++sizes[group];
    }
    for (auto group = groups.size(); group-- > 0;) {
        if (groups[group].parent != none) {
            sizes[groups[group].parent] += sizes[group];
        }
    }
    std::vector<std::uint32_t> cursors(groups.size());
    std::uint32_t topCursor = 0;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        auto& cursor = groups[group].parent == none ? topCursor : cursors[groups[group].parent];
        groups[group].begin = cursors[group] = cursor;
        groups[group].end = cursor += sizes[group];
    }
    grouping.order.resize(entries.size());
    for (std::size_t index = 0; index < entries.size(); ++index) {
        grouping.order[cursors[groupOfEntry[index]]++] = entries[index];
    }
}

/// Goes through the launches in their own order, which is far faster than group by group.
void addUpDurations(std::vector<Group>& groups, const Profile& profile, Entries entries,
                    const std::vector<std::uint32_t>& groupOfEntry) {
    const auto add = [&groups](std::uint32_t group, double durationNs) {
        if (auto& totalNs = groups[group].durationNs; std::isfinite(durationNs)) {
            totalNs = std::isnan(totalNs) ? durationNs : totalNs + durationNs;
        }
    };
    for (std::size_t index = 0; index < entries.size(); ++index) {
        add(groupOfEntry[index], profile.launches.durationNs[entries[index]]);
    }
    for (auto group = groups.size(); group-- > 0;) {
        if (groups[group].parent != none) {
            add(groups[group].parent, groups[group].durationNs);
        }
    }
}

void sortLongestFirst(std::vector<Group>& groups) {
    std::vector<std::pair<double, std::uint32_t>> ranking(groups.size());
    for (std::uint32_t group = 0; group < groups.size(); ++group) {
        ranking[group] = {-known(groups[group].durationNs).value_or(-1), group};
    }
    std::ranges::sort(ranking);
    std::vector<std::uint32_t> rank(groups.size());
    for (std::uint32_t place = 0; place < groups.size(); ++place) {
        rank[ranking[place].second] = place;
    }
    std::vector<Group> sorted(groups.size());
    for (std::size_t group = 0; group < groups.size(); ++group) {
        auto& moved = sorted[rank[group]] = groups[group];
        moved.parent = moved.parent == none ? none : rank[moved.parent];
    }
    groups = std::move(sorted);
}

} // namespace

std::span<const GroupByInfo> groupings() {
    return groupingInfos;
}

const GroupByInfo& info(GroupBy by) {
    return groupingInfos[static_cast<std::size_t>(by)];
}

bool canGroupBy(const Run& run, GroupBy by) {
    return info(by).needs.empty() ||
           std::ranges::any_of(keysOf(run, by), [](std::uint32_t key) { return key != none; });
}

std::string_view groupById(GroupBy by) {
    return info(by).id;
}

std::optional<GroupBy> groupByFromId(std::string_view id) {
    const auto* found = std::ranges::find(groupingInfos, id, &GroupByInfo::id);
    return found == groupingInfos.end() ? std::nullopt : std::optional(found->by);
}

Grouping groupEntries(const Run& run, Entries entries, GroupBy by) {
    const auto& profile = run.profile();
    Grouping grouping{by, {}, {}};
    GroupIndex index(grouping.groups);
    std::vector<std::uint32_t> groupOfEntry;
    groupOfEntry.reserve(entries.size());
    const bool oneDevice = profile.devices.size() == 1;
    const auto& keys = keysOf(run, by);
    for (const auto entry : entries) {
        const auto key = keys.empty() ? none
                         : by == GroupBy::Category
                             ? static_cast<std::uint32_t>(profile.kernels[keys[entry]].category)
                             : keys[entry];
        const auto model = run.model(oneDevice ? 0 : profile.launches.device[entry]);
        if (by == GroupBy::Launch) {
            groupOfEntry.push_back(static_cast<std::uint32_t>(grouping.groups.size()));
            grouping.groups.push_back({.key = key});
        } else if (by == GroupBy::Range) {
            groupOfEntry.push_back(index.findRange(profile, key, model));
        } else {
            groupOfEntry.push_back(
                index.find(key, by == GroupBy::Config ? profile.launches.config[entry] : 0, model));
        }
    }
    layOut(grouping, entries, groupOfEntry);
    addUpDurations(grouping.groups, profile, entries, groupOfEntry);
    sortLongestFirst(grouping.groups);
    return grouping;
}

std::string groupName(const Run& run, GroupBy by, const Group& group) {
    const auto& profile = run.profile();
    if (group.key == none) {
        return "(no " + std::string(info(by).id) + ')';
    }
    switch (by) {
    case GroupBy::Category:
        return std::string(categoryId(static_cast<Category>(group.key)));
    case GroupBy::Range:
        return profile.rangePath(group.key);
    case GroupBy::Operator:
        return profile.operators[group.key];
    case GroupBy::Module:
        return run.operators().modules[group.key];
    case GroupBy::Function:
        return run.operators().functions[group.key];
    case GroupBy::Shape:
        return run.operators().shapes[group.key].op + ' ' + run.operators().shapes[group.key].text;
    case GroupBy::Step:
        return run.stepIndex().names[group.key];
    default:
        return profile.kernels[group.key].name;
    }
}

std::string groupShortName(const Run& run, GroupBy by, const Group& group) {
    return isOfKernels(by) ? run.profile().kernels[group.key].shortName : groupName(run, by, group);
}

} // namespace rafter
