#pragma once

#include "model/analysis/Filter.h"
#include "model/analysis/Run.h"

namespace rafter {

/// A number that a finding rests on.
struct Observation {
    /// A catalogue id, or a name in the same style with its unit: "loads_per_dram_byte".
    std::string id;
    double value = missing;
};

/// One kind of waste.
struct Finding {
    std::string id;    ///< Stable, for scripts: "uncoalesced".
    std::string title; ///< "Uncoalesced global access"
    /// An upper estimate, capped by the next roof. Savings overlap, so never add them up. Empty
    /// if the source has no durations.
    std::optional<double> savingNs;
    std::string evidence;
    std::string advice;
    std::vector<std::uint32_t> kernels; ///< Those concerned, the largest saving first.
    /// The numbers in `evidence`. For several kernels they are those of the first, as is the line.
    std::vector<Observation> observations;
    /// The line at fault, where there is a line table. The file's name has no folders.
    std::optional<std::string> file;
    std::optional<std::uint32_t> line;
    /// For a finding of the run: where on the timeline it is worst, and on which rank.
    std::optional<Interval> where;
    std::optional<std::uint32_t> rank;

    /// "gemm.cu:12"; empty without a line.
    std::string place() const { return file && line ? *file + ':' + std::to_string(*line) : ""; }
};

/// Whether it is about the time between or beside the kernels, and so in no kernel's verdict.
bool isOfWholeRun(const Finding& finding);

/// What holds one kernel back.
struct Verdict {
    std::string sentence;
    bool atRoof = false;
    std::vector<Finding> findings; ///< The largest saving first.
    /// The command that collects the counters that it lacks; empty if it lacks none.
    std::string collectCommand;
};

/// Whether the absence of findings says anything.
bool hasCountersForFindings(const Run& run);

/// `entries` are launches of one kernel.
Verdict verdictOf(const Run& run, Entries entries);

/// The findings of all kernels, merged by kind, and those of the run as a whole; the largest
/// saving first. `entries` are those that pass `filter`.
std::vector<Finding> fixFirst(const Run& run, Entries entries, const Filter& filter = {});

} // namespace rafter
