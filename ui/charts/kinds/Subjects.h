#pragma once

#include "ui/charts/ChartData.h"
#include "ui/charts/ChartInput.h"

namespace rafter {

/// In characters. The name of a range or an operator can be of any length.
inline constexpr std::size_t longestLabel = 200;

/// The launches of a subject in one run.
struct Side {
    const Run* run = nullptr;
    std::vector<std::uint32_t> entries;
    Summary summary;

    const MetricValues& metrics() const { return summary.metrics; }
    const Device& device() const { return run->profile().devices[summary.device]; }
};

/// What gets a bubble or a row of bars.
struct Subject {
    std::string name;
    std::string label; ///< Of `longestLabel` characters at most.
    /// One for each run, the base first; empty where that run lacks the subject.
    std::vector<std::optional<Side>> sides;
    std::optional<Status> status; ///< Of a compared kernel.
    int depth = 0;
    bool isRest = false; ///< All that did not make the top, taken together.
};

struct Subjects {
    /// Longest first, but ranges below their parents and steps in their order. The rest comes last.
    std::vector<Subject> list;
    std::size_t restCount = 0;
    GroupBy by = GroupBy::Kernel;
    std::vector<const Run*> runs;
    std::vector<std::string> runLabels;
    std::size_t hiddenCount = 0; ///< Left out by the figure's author.

    bool isComparison() const { return runs.size() > 1; }

    /// Those of all subjects, in their order.
    std::vector<const Side*> sides() const;

    /// "1 kernel", "12 ranges".
    std::string counted(std::size_t count) const;
};

enum class Rest { Merge, Omit };

/// Which subjects of a comparison come first.
enum class Ranking { Longest, MostChanged };

struct SubjectChoice {
    GroupBy by = GroupBy::Kernel;
    std::size_t top = 0;
    Rest rest = Rest::Merge;
    Ranking ranking = Ranking::Longest;
    bool modelled = false; ///< Only modelledEntries(), with their work. Not by kernel.
};

using EntriesByRun = std::vector<std::vector<std::uint32_t>>;

/// How many steps the other run has for each of the base's; 1 unless both have steps.
double stepRatioOf(const Comparison& comparison);
/// Those that pass the filter, for each of runsOf() the input.
EntriesByRun entriesByRun(const ChartInput& input);
/// A comparison pairs kernels as its rows do, and the others by name.
Subjects collectSubjects(const ChartInput& input, const SubjectChoice& choice);

} // namespace rafter
