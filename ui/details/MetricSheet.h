#pragma once

#include "ui/details/Details.h"
#include "ui/table/CellModel.h"

namespace rafter {

/// Every metric and raw counter of the subjects, a column each. Those after the first are followed
/// by their change from it.
struct MetricSheet {
    struct Line {
        QString section;
        QString searchText;
        bool differs = false;
        std::vector<Cell> cells;
    };

    std::vector<CellTable::Heading> headings;
    std::vector<Line> lines;
    bool sideBySide = false; ///< If not, the last column explains each line.

    /// The lines that hold every word of `search`, under the headings of their sections.
    CellTable table(const QString& search, bool differencesOnly) const;
};

MetricSheet metricSheet(const Details& details);

} // namespace rafter
