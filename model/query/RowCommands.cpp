#include "model/query/RowCommands.h"

#include <set>

namespace rafter {

std::optional<Filter> filterShowingOnly(const RowSelection& selection) {
    if (selection.count() != 1) {
        return std::nullopt;
    }
    const auto& rows = *selection.rows;
    const auto line = selection.lines().front();
    if (line.kind != ListedRow::Kind::Group) {
        return std::nullopt;
    }
    const auto by = rows.groupingOf(line).by;
    const auto& group = rows.groupOf(line);
    const auto name = groupShortName(rows.run(), by, group);
    auto filter = rows.listing->query.filter;
    if (by == GroupBy::Category) {
        filter.category = categoryFromId(name);
    } else if (by == GroupBy::Range || by == GroupBy::Operator) {
        (by == GroupBy::Range ? filter.range : filter.op) = name;
    } else if (isOfKernels(by)) {
        filter.kernelRegex = alsoMatching({}, name);
    } else {
        return std::nullopt;
    }
    return group.key == none ? std::nullopt : std::optional(filter);
}

std::optional<Filter> filterHiding(const RowSelection& selection) {
    constexpr std::size_t mostHidden = 200;
    if (selection.count() == 0 || selection.count() > mostHidden) {
        return std::nullopt;
    }
    const auto& rows = *selection.rows;
    std::set<std::string> names;
    for (const auto& line : selection.lines()) {
        if (line.kind != ListedRow::Kind::Group) {
            // A compared row may stand for several kernels.
            for (const auto& [run, entries] : rows.parts(line)) {
                for (const auto& group : groupEntries(*run, entries, GroupBy::Kernel).groups) {
                    names.insert(groupShortName(*run, GroupBy::Kernel, group));
                }
            }
        } else if (const auto by = rows.groupingOf(line).by; isOfKernels(by)) {
            names.insert(groupShortName(rows.run(), by, rows.groupOf(line)));
        } else {
            return std::nullopt;
        }
    }
    auto filter = rows.listing->query.filter;
    for (const auto& name : names) {
        filter.excludeRegex = alsoMatching(filter.excludeRegex, name);
    }
    return filter;
}

std::optional<KernelPairs> pairsJoining(const RowSelection& selection) {
    if (selection.count() != 2 || !selection.rows->listing->comparison) {
        return std::nullopt;
    }
    auto pairs = selection.rows->listing->query.pairs;
    auto& names = pairs.emplace_back();
    for (const auto& line : selection.lines()) {
        const auto& row = selection.rows->pairOf(line);
        if (row.status == Status::Removed || row.status == Status::Added) {
            (row.status == Status::Removed ? names.first : names.second) = row.name;
        }
    }
    return names.first.empty() || names.second.empty() ? std::nullopt : std::optional(pairs);
}

std::optional<KernelPairs> pairsParting(const RowSelection& selection) {
    if (selection.count() != 1 || !selection.rows->listing->comparison) {
        return std::nullopt;
    }
    const auto& row = selection.rows->pairOf(selection.lines().front());
    if (row.pairedBy != PairedBy::User) {
        return std::nullopt;
    }
    auto pairs = selection.rows->listing->query.pairs;
    const auto& base = row.base->summary;
    std::erase_if(pairs, [&](const auto& pair) {
        return pair.first == base.name || pair.first == base.shortName;
    });
    return pairs;
}

std::optional<KernelPairs> pairsAsSuggested(const RowSelection& selection) {
    const auto comparison = selection.rows ? selection.rows->listing->comparison : nullptr;
    if (!comparison || comparison->suggestedPairs.empty()) {
        return std::nullopt;
    }
    auto pairs = selection.rows->listing->query.pairs;
    pairs.insert(pairs.end(), comparison->suggestedPairs.begin(), comparison->suggestedPairs.end());
    return pairs;
}

} // namespace rafter
