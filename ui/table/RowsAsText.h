#pragma once

#include "model/export/TextTable.h"
#include "ui/table/Column.h"

#include <stop_token>

class QAbstractItemModel;

namespace rafter {

/// The lines as they read on screen.
TextTable rowsAsText(const ListedRows& rows, const std::vector<ListedRow>& lines,
                     const std::vector<Column>& columns, const std::stop_token& stop);

/// All lines with the columns' ids for titles, full names, and exact numbers in base units. The
/// last column is each line's depth in the tree, since only the lines at depth 0 add up.
std::string rowsAsCsv(const ListedRows& rows, const std::vector<Column>& columns);

/// Any model of Cells under its titles, with exact numbers in base units.
std::string cellsAsCsv(const QAbstractItemModel& model);

} // namespace rafter
