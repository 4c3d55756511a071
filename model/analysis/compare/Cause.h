#pragma once

#include "model/analysis/compare/Comparison.h"

namespace rafter {

/// Sets the `cause` and the `why` of a row that has its status.
/// `work` is how much more of it the other run did, for sources that count no launches.
void explainRow(const Run& base, const Run& other, double work, ComparisonRow& row);

} // namespace rafter
