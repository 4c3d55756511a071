#pragma once

#include "model/analysis/Run.h"

#include <array>

namespace rafter {

enum class GroupBy {
    Kernel,
    Config,
    Launch,
    Category,
    Range,
    Operator,
    Module,
    Function,
    Shape,
    Step
};

struct GroupByInfo {
    GroupBy by;
    std::string_view id;      ///< On the command line and in JSON.
    std::string_view label;   ///< In a menu.
    std::string_view subject; ///< The title of the first column.
    std::string_view plural;  ///< The title of a table.
    std::string_view needs;   ///< How to get a profile that can be grouped so; empty if all can.
};

/// In the order of the enumeration.
std::span<const GroupByInfo> groupings();
const GroupByInfo& info(GroupBy by);

/// Whether the run has anything to group by in this way.
bool canGroupBy(const Run& run, GroupBy by);

/// Whether each group holds the launches of one kernel.
constexpr bool isOfKernels(GroupBy by) {
    return by == GroupBy::Kernel || by == GroupBy::Config || by == GroupBy::Launch;
}

std::string_view groupById(GroupBy by);
std::optional<GroupBy> groupByFromId(std::string_view id);

/// A row of the table before its metrics are aggregated; small, since there may be millions.
struct Group {
    /// By kernel, configuration or launch: the kernel. Otherwise the Category, or an index into
    /// the ranges, the operators, Run::operators() or the steps, with `none` for the launches
    /// outside any.
    std::uint32_t key = none;
    std::uint32_t parent = none; ///< By range: the group of the enclosing range.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    double durationNs = missing;
};

/// Groups, longest first. Two GPU models never share a group. A range's group includes the ranges
/// below it, so only those with no parent add up to the whole.
struct Grouping {
    GroupBy by = GroupBy::Kernel;
    std::vector<Group> groups;
    std::vector<std::uint32_t> order; ///< The entries of all groups.

    Entries entries(const Group& group) const {
        return Entries(order).subspan(group.begin, group.end - group.begin);
    }
    Entries entries(std::size_t group) const { return entries(groups[group]); }
};

/// Takes time in proportion to the entries, apart from sorting the groups.
Grouping groupEntries(const Run& run, Entries entries, GroupBy by);

/// The full name: a kernel's name, a category's id, a range's path, an operator, and so on.
std::string groupName(const Run& run, GroupBy by, const Group& group);

/// The name for a cell or a label: a kernel's short name, or else the same as groupName().
std::string groupShortName(const Run& run, GroupBy by, const Group& group);

} // namespace rafter
