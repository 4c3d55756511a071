#include "model/query/ArrangeRows.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

namespace rafter {
namespace {

RowKey mix(RowKey seed, std::uint64_t value) {
    // The finaliser of SplitMix64.
    auto bits = seed * 0x9e3779b97f4a7c15 + value + 1;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

RowKey mix(RowKey seed, std::string_view text) {
    return mix(seed, std::hash<std::string_view>{}(text));
}

/// Replaces each text by its place in alphabetical order, so that all columns sort as numbers.
class TextRanks {
public:
    double add(std::string text) {
        return static_cast<double>(m_ids.emplace(std::move(text), m_ids.size()).first->second);
    }

    void replaceIds(std::vector<double>& values) const {
        std::vector<double> ranks(m_ids.size());
        double rank = 0;
        for (const auto& [text, id] : m_ids) {
            ranks[id] = rank++;
        }
        for (auto& value : values) {
            value = known(value) ? ranks[static_cast<std::size_t>(value)] : missing;
        }
    }

private:
    std::map<std::string, std::size_t> m_ids;
};

class Arranger {
public:
    Arranger(ListingPtr listing, const Arrangement& arrangement, std::stop_token stop)
        : m_arrangement(arrangement), m_stop(std::move(stop)) {
        m_rows.listing = std::move(listing);
        for (const auto& kernel : m_rows.run().profile().kernels) {
            m_kernelKeys.push_back(mix(0, kernel.name));
        }
    }

    ListedRows arrange() && {
        const auto& listing = *m_rows.listing;
        append(listing.comparison ? pairRows() : topGroups(listing.grouping), 0);
        return std::move(m_rows);
    }

private:
    void append(std::vector<ListedRow> siblings, std::uint16_t depth) {
        for (auto& row : siblings) {
            row.depth = depth;
        }
        sort(siblings);
        for (auto row : siblings) {
            const bool beginsOpen = !subranges(row).empty();
            if (row.branch == ListedRow::Branch::Closed &&
                beginsOpen != m_arrangement.toggled.contains(row.key)) {
                row.branch = ListedRow::Branch::Open;
            }
            m_rows.lines.push_back(row);
            if (row.branch == ListedRow::Branch::Open && !m_stop.stop_requested()) {
                append(childrenOf(row), depth + 1);
            }
        }
    }

    std::vector<ListedRow> pairRows() const {
        std::vector<ListedRow> rows;
        for (const auto& pair : m_rows.listing->comparison->rows) {
            rows.push_back({.key = mix(0, pair.name),
                            .item = static_cast<std::uint32_t>(rows.size()),
                            .kind = ListedRow::Kind::Pair,
                            .branch = pair.base && pair.other ? ListedRow::Branch::Closed
                                                              : ListedRow::Branch::Leaf});
        }
        return rows;
    }

    /// The groups with no parent. The others are kept for subranges().
    std::vector<ListedRow> topGroups(std::shared_ptr<const Grouping> grouping,
                                     RowKey parentKey = 0) {
        const auto index = static_cast<std::uint32_t>(m_rows.groupings.size());
        const auto& added = *m_rows.groupings.emplace_back(std::move(grouping));
        std::vector<ListedRow> rows;
        rows.reserve(added.groups.size());
        for (std::uint32_t item = 0; item < added.groups.size(); ++item) {
            const auto& group = added.groups[item];
            const auto count = group.end - group.begin;
            if (count == 0) {
                continue;
            }
            const bool leaf = added.by <= GroupBy::Launch && count == 1;
            auto& siblings = group.parent == none ? rows : m_subranges[group.parent];
            siblings.push_back(
                {.key = keyOf(added, group, parentKey),
                 .grouping = index,
                 .item = item,
                 .branch = leaf ? ListedRow::Branch::Leaf : ListedRow::Branch::Closed});
        }
        return rows;
    }

    RowKey keyOf(const Grouping& grouping, const Group& group, RowKey parentKey) const {
        const auto& run = m_rows.run();
        const auto& launches = run.profile().launches;
        const auto entry = grouping.order[group.begin];
        if (grouping.by == GroupBy::Launch) {
            return mix(m_kernelKeys[group.key], entry);
        }
        const auto model = run.model(launches.device[entry]);
        const auto seed = model == 0 ? parentKey : mix(parentKey, model);
        const auto key = mix(seed, groupName(run, grouping.by, group));
        return grouping.by == GroupBy::Config ? mix(~key, launches.config[entry]) : key;
    }

    std::span<const ListedRow> subranges(const ListedRow& row) const {
        const auto found = row.grouping == 0 ? m_subranges.find(row.item) : m_subranges.end();
        return found == m_subranges.end() ? std::span<const ListedRow>() : found->second;
    }

    std::vector<ListedRow> childrenOf(const ListedRow& row) {
        if (row.kind == ListedRow::Kind::Pair) {
            return {{.key = mix(row.key, "baseline"),
                     .item = row.item,
                     .kind = ListedRow::Kind::Baseline},
                    {.key = mix(row.key, "current"),
                     .item = row.item,
                     .kind = ListedRow::Kind::Current}};
        }
        const auto by = m_rows.groupingOf(row).by;
        const auto all = m_rows.currentEntries(row);
        std::vector<std::uint32_t> own(all.begin(), all.end());
        if (by == GroupBy::Range) {
            const auto& ranges = m_rows.run().profile().launches.range;
            const auto range = m_rows.groupOf(row).key;
            std::erase_if(own, [&](std::uint32_t entry) { return ranges[entry] != range; });
        }
        const auto childrenBy = by <= GroupBy::Config ? GroupBy::Launch : GroupBy::Kernel;
        auto children = topGroups(
            std::make_shared<const Grouping>(groupEntries(m_rows.run(), own, childrenBy)), row.key);
        const auto ranges = subranges(row);
        children.insert(children.begin(), ranges.begin(), ranges.end());
        return children;
    }

    /// Rows with the same likeness have the same text in every column. Single launches do if they
    /// share their kernel and their variant, and there may be millions of them.
    std::uint64_t likenessOf(const ListedRow& row) const {
        if (!isLaunch(row)) {
            return row.key;
        }
        const auto entry = m_rows.currentEntries(row).front();
        return mix(m_kernelKeys[m_rows.groupOf(row).key], m_rows.run().variant(entry));
    }

    bool isLaunch(const ListedRow& row) const {
        return row.kind == ListedRow::Kind::Group && m_rows.groupingOf(row).by == GroupBy::Launch;
    }

    std::vector<double> sortValues(const RowOrder& order,
                                   const std::vector<ListedRow>& rows) const {
        // Under their kernel, launches are named by their number.
        const bool byEntry = order.column == "name" && rows[0].depth > 0 && isLaunch(rows[0]);
        TextRanks ranks;
        std::unordered_map<std::uint64_t, double> textIds;
        std::vector<double> values(rows.size(), missing);
        for (std::size_t index = 0; index < rows.size() && !m_stop.stop_requested(); ++index) {
            const auto& row = rows[index];
            if (order.number || byEntry) {
                values[index] = byEntry ? m_rows.currentEntries(row).front()
                                        : order.number(m_rows, row).value_or(missing);
                continue;
            }
            const auto [id, added] = textIds.try_emplace(likenessOf(row), missing);
            if (added) {
                auto text = order.text(m_rows, row);
                id->second = text.empty() ? missing : ranks.add(std::move(text));
            }
            values[index] = id->second;
        }
        if (!order.number && !byEntry) {
            ranks.replaceIds(values);
        }
        return values;
    }

    void sort(std::vector<ListedRow>& rows) const {
        if (!m_arrangement.order || rows.empty() || rows[0].kind == ListedRow::Kind::Baseline) {
            return;
        }
        const auto values = sortValues(*m_arrangement.order, rows);
        std::vector<std::pair<double, std::uint32_t>> order(rows.size());
        const double direction = m_arrangement.order->ascending ? 1 : -1;
        for (std::uint32_t index = 0; index < rows.size(); ++index) {
            order[index] = {known(direction * values[index]).value_or(HUGE_VAL), index};
        }
        std::ranges::sort(order);
        std::vector<ListedRow> sorted;
        sorted.reserve(rows.size());
        for (const auto& [value, index] : order) {
            sorted.push_back(rows[index]);
        }
        rows = std::move(sorted);
    }

    const Arrangement& m_arrangement;
    std::stop_token m_stop;
    ListedRows m_rows;
    std::vector<RowKey> m_kernelKeys;
    /// By the parent's group.
    std::unordered_map<std::uint32_t, std::vector<ListedRow>> m_subranges;
};

} // namespace

RowsPtr arrangeRows(ListingPtr listing, const Arrangement& arrangement,
                    const std::stop_token& stop) {
    return std::make_shared<const ListedRows>(
        Arranger(std::move(listing), arrangement, stop).arrange());
}

} // namespace rafter
