#pragma once

#include "model/profile/metrics/Catalogue.h"
#include "ui/table/Column.h"

namespace rafter {

/// The first column. It needs no Summary, so it can be shown before the other cells are made.
Cell nameCell(const ListedRows& rows, const ListedRow& row);
Column nameColumn(GroupBy by);

/// A percentage stands over a bar.
Column quantityColumn(const Quantity& quantity);
Column metricColumn(Metric metric);
Column counterColumn(const Quantity& counter);

/// A range's share of the range around it.
Column parentShareColumn();

} // namespace rafter
