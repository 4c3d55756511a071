#pragma once

#include "model/analysis/findings/Finding.h"
#include "model/export/TextTable.h"
#include "model/query/Listing.h"

namespace rafter {

/// Where a row of a side table leads.
struct RunPlace {
    std::optional<Interval> time;
    std::optional<std::uint32_t> rank;
    std::vector<std::uint32_t> kernels; ///< Of the current run.
};

/// The title of the table of kernels against runs, whose second column is that of the first run.
inline constexpr std::string_view runsTableTitle = "Runs";

/// A table beside that of the kernels.
struct SideTable {
    std::string title;
    TextTable table;
    std::vector<RunPlace> places; ///< By row. Rows beyond them lead nowhere.
    bool ignoresFilter = false;   ///< The filter holds something that the table cannot follow.
};

/// What is said of a listing as a whole.
struct RunNotes {
    std::string comparison;     ///< Empty unless two runs are compared.
    std::string whyNoStraggler; ///< Empty unless several GPUs communicate.
    std::vector<Warning> warnings;
    std::vector<Finding> findings;
    std::string collectCommand; ///< Empty if the run has counters, or is of another vendor's GPU.
    bool hasKernels = false;
    bool couldShowWaste = false;   ///< Whether the run has the counters that the rules need.
    std::vector<SideTable> tables; ///< Only those that have rows.
};

RunNotes notesOf(const Listing& listing);

} // namespace rafter
