#pragma once

#include "model/query/Listing.h"

namespace rafter {

/// Names a row by what it shows, so that it is found again after a sort, a filter or a reload.
using RowKey = std::uint64_t;

/// One line of the table; small, since there may be millions.
struct ListedRow {
    /// A Pair is a kernel of both runs, and opens into its Baseline and its Current side.
    enum class Kind : std::uint8_t { Group, Pair, Baseline, Current };
    enum class Branch : std::uint8_t { Leaf, Closed, Open };

    RowKey key = 0;
    std::uint32_t grouping = 0; ///< For a Group: an index into ListedRows::groupings.
    std::uint32_t item = 0;     ///< A group of that grouping, or a row of the comparison.
    std::uint16_t depth = 0;
    Kind kind = Kind::Group;
    Branch branch = Branch::Leaf;
};

/// Launches of one run.
struct RunEntries {
    RunPtr run;
    Entries entries;
};

/// The lines in their order on screen. The tree is kept flat, because QTreeView does work for
/// every row and QTableView only for those in view.
struct ListedRows {
    ListingPtr listing;
    std::vector<std::shared_ptr<const Grouping>> groupings;
    std::vector<ListedRow> lines;

    const Run& run() const { return *listing->query.run; }
    const Grouping& groupingOf(const ListedRow& row) const { return *groupings[row.grouping]; }
    const Group& groupOf(const ListedRow& row) const { return groupingOf(row).groups[row.item]; }
    const ComparisonRow& pairOf(const ListedRow& row) const {
        return listing->comparison->rows[row.item];
    }

    /// The row's launches in the current run; empty if it has none there.
    Entries currentEntries(const ListedRow& row) const;
    Entries baselineEntries(const ListedRow& row) const;

    /// What the row stands for: one part, or the baseline's and then the current run's.
    std::vector<RunEntries> parts(const ListedRow& row) const;
};

using RowsPtr = std::shared_ptr<const ListedRows>;

/// Selected lines, as ascending runs from `first` to `last`.
struct LineRange {
    int first = 0;
    int last = 0;

    bool operator==(const LineRange&) const = default;
};

struct RowSelection {
    RowsPtr rows;
    std::vector<LineRange> ranges;

    std::size_t count() const;
    /// The first `limit` of the lines.
    std::vector<ListedRow> lines(std::size_t limit = SIZE_MAX) const;
    /// Each launch of the selected lines once, in the current run or in the baseline.
    std::vector<std::uint32_t> entries(bool ofBaseline) const;
};

} // namespace rafter
