#pragma once

#include "model/query/ListedRows.h"

#include <functional>
#include <set>
#include <stop_token>

namespace rafter {

/// An order by one column, which gives each row a number or else a text. Missing and empty come
/// last.
struct RowOrder {
    std::string column;
    bool ascending = false;
    std::function<std::optional<double>(const ListedRows&, const ListedRow&)> number;
    std::function<std::string(const ListedRows&, const ListedRow&)> text;
};

struct Arrangement {
    /// Empty for the listing's own order: longest first.
    std::optional<RowOrder> order;
    /// The rows that are not as they began: ranges begin open, and all else closed.
    std::set<RowKey> toggled;
};

/// Sorts the listing at every level, with missing values last, and opens its branches. Once `stop`
/// is requested the result is incomplete.
RowsPtr arrangeRows(ListingPtr listing, const Arrangement& arrangement,
                    const std::stop_token& stop);

} // namespace rafter
