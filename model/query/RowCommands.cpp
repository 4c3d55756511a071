#include "model/query/RowCommands.h"

namespace rafter {
namespace {

std::string exactly(const std::string& name) {
    constexpr std::string_view special = "\\^$.|?*+()[]{}";
    std::string pattern = "^";
    for (const char character : name) {
        pattern.append(special.find(character) == std::string_view::npos ? 0 : 1, '\\');
        pattern += character;
    }
    return pattern + '$';
}

} // namespace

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
    } else {
        filter.kernelRegex = exactly(name);
    }
    return group.key == none ? std::nullopt : std::optional(filter);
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

} // namespace rafter
