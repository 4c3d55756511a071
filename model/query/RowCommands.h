#pragma once

#include "model/query/ListedRows.h"

namespace rafter {

// The filter or the pairs that a command on the selected rows leads to; empty where it does not
// apply.

/// Of one row that a filter can name.
std::optional<Filter> filterShowingOnly(const RowSelection& selection);
/// Of rows of kernels.
std::optional<Filter> filterHiding(const RowSelection& selection);
/// Of a removed kernel and an added one.
std::optional<KernelPairs> pairsJoining(const RowSelection& selection);
/// Of one row that the user paired.
std::optional<KernelPairs> pairsParting(const RowSelection& selection);

/// With all that the comparison suggests, whatever is selected.
std::optional<KernelPairs> pairsAsSuggested(const RowSelection& selection);

} // namespace rafter
