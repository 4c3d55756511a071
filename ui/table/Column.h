#pragma once

#include "model/analysis/Quantity.h"
#include "model/query/ArrangeRows.h"
#include "ui/table/Cell.h"

#include <QStringList>

#include <functional>

namespace rafter {

/// What the cells of one row are made from.
struct RowFacts {
    RowFacts(const ListedRows& allRows, const ListedRow& line);

    const ListedRows& rows;
    const ListedRow& row;
    RunEntries part; ///< In the current run, or in the baseline if the row has nothing else.
    Summary summary;
    const ComparisonRow* pair = nullptr; ///< Set for a Pair.
    const Summary* baseline = nullptr;   ///< Set if the row has launches in the baseline.
    bool hasCurrent = true;
};

struct Column {
    QString id; ///< Stored in the settings and written to CSV, so it never changes.
    QString title;
    QString help;
    bool numeric = true;
    std::function<Cell(const RowFacts&)> cell;
    /// Where a group's number comes from, so that sorting needs no Summary.
    std::optional<Quantity> quantity;
    bool stretches = false; ///< Shares in the width that the other columns leave.
};

/// Each kind of table remembers its own columns.
enum class TableKind { Counters, Trace, Comparison };

inline constexpr std::size_t tableKindCount = 3;

TableKind tableKindOf(const Query& query);

QStringList defaultColumnIds(TableKind kind);

/// The columns that are neither metrics nor raw counters, the name aside.
std::vector<Column> generalColumns(TableKind kind);

QString counterColumnId(std::string_view counter);

/// False if neither run has what the column is made from.
bool canFill(const Query& query, const QString& id);

/// The name, and then the columns with these ids, less those that the runs cannot fill.
std::vector<Column> columnsFor(const Query& query, const QStringList& ids);

RowOrder orderBy(const Column& column, bool ascending);
std::vector<Cell> cellsOf(const ListedRows& rows, const ListedRow& row,
                          const std::vector<Column>& columns);

} // namespace rafter
