#pragma once

#include "model/analysis/Run.h"
#include "model/export/TextTable.h"

// For the window and for documents. Each has one row for each element of its source, in that order.
namespace rafter {

TextTable stepTable(const Steps& steps);
/// A row for each of Activity::blame, and then one for each cause that has nothing to blame.
TextTable idleTable(const Run& run, const Activity& activity);
TextTable rankTable(const Ranks& ranks);
TextTable collectiveTable(const Ranks& ranks);

} // namespace rafter
