#pragma once

#include "model/import/formats/ncu_csv/LaunchColumns.h"
#include "model/import/shared/text/Table.h"

#include <atomic>
#include <future>

namespace rafter::ncu_csv {

/// Reads a table with a row for each launch and a column for each metric. Such a table can have
/// tens of millions of cells, so its plain numbers are read in batches by other threads, while the
/// next batch is split.
class LaunchRows {
public:
    static bool fits(const text::Columns& columns);

    /// `columns` must have their units, and outlive this.
    LaunchRows(text::TextSource& source, const text::Columns& columns, PrintedLaunches& launches);

    /// Starts the row's launch. Returns the place where the caller must put the row's cells, which
    /// holds those of an earlier row; null if the row is no launch.
    text::Cells* add(const text::Row& row);

    /// Reads the values of the rows that were added. Must follow the last add().
    void flush();

private:
    /// Small, so that those of a whole row stay in the processor's cache.
    struct MetricColumn {
        text::Column cell;
        std::uint32_t counter;
        std::int16_t exponent;
        bool needsCare; ///< Its values cannot take the fast way.
    };

    struct PendingRow {
        text::Cells cells;
        text::Line line;
        std::uint32_t counterRow = none;
        std::vector<double> values;
        std::vector<text::Column> leftOver; ///< The cells that hold no plain number.
    };

    /// Rows past `size` are kept for their memory.
    struct Batch {
        std::vector<PendingRow> rows;
        std::size_t size = 0;
    };

    void startBatch();
    void finishBatch();
    /// Takes rows of the started batch until none is left, and touches nothing else. Returns what
    /// they show of the file's locale.
    text::NumberReader readPlainCells();

    text::TextSource& m_source;
    const text::Columns& m_columns;
    PrintedLaunches& m_launches;
    LaunchColumns m_launchColumns;
    std::vector<MetricColumn> m_metrics;
    std::vector<PrintedMetric> m_metricOfCell;
    std::size_t m_counterCount = 0;
    Batch m_filling;
    Batch m_started;
    std::atomic<std::size_t> m_nextRow = 0;
    std::vector<std::future<text::NumberReader>> m_workers; ///< Last, so that they end first.
};

/// Reads the whole of a file with a column for each launch. `nameLine` is its row of kernel names.
void readTransposed(text::TextSource& source, const text::Line& nameLine,
                    PrintedLaunches& launches);

} // namespace rafter::ncu_csv
