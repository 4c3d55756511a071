#include "model/export/document/TimelineTables.h"

namespace rafter {

TextTable stepTable(const Steps& steps) {
    using Cell = TextTable::Cell;
    TextTable table{
        {{"Step"},
         {"Wall time", true, "From the end of the step before to its own end, on the GPU."},
         {"Host", true, "The time of its range on the host, which may run ahead of the GPU."},
         {"GPU span", true, "From its first kernel's start to its last one's end."},
         {"Launches", true},
         {"Kernel time", true},
         {"Idle", true, "Within its GPU span, and since the end of the step before."},
         {"Exposed communication", true, "While no other kernel runs."},
         {"Note"}}};
    for (const auto& step : steps.all) {
        table.rows.push_back(
            {{step.name, Cell::time(step.wallNs), Cell::time(known(step.host.durationNs())),
              Cell::time(known(step.gpu.durationNs())), Cell::count(step.launches),
              Cell::time(step.kernelNs), Cell::time(step.idleNs),
              Cell::time(step.exposedCommunicationNs > 0 ? known(step.exposedCommunicationNs)
                                                         : std::nullopt),
              step.isOutlier ? "outlier" : ""},
             step.isOutlier ? TextTable::Tone::Bad : TextTable::Tone::Plain});
    }
    return table;
}

TextTable idleTable(const Run& run, const Activity& activity) {
    using Cell = TextTable::Cell;
    TextTable table{{{"Host was in"},
                     {"Cause"},
                     {"Idle", true, "The time for which the GPU waited."},
                     {"Share", true, "Of the GPU's span."},
                     {"Longest", true},
                     {"Called from", false, "The module and the function around the longest."}}};
    for (const auto& blame : activity.blame) {
        const auto place = placeOf(run.profile().timeline, blame.longest.slice).text;
        table.rows.push_back(
            {{blame.name, std::string(idleCauseLabel(blame.cause)), Cell::time(blame.durationNs),
              Cell::share(blame.durationNs, activity.spanNs),
              Cell::time(blame.longest.time.durationNs()), place.empty() ? "" : place.substr(4)}});
    }
    for (const auto cause : {IdleCause::Queued, IdleCause::Unrecorded, IdleCause::Unknown}) {
        if (const double idleNs = activity.causedBy(cause); idleNs > 0) {
            table.rows.push_back(
                {{cause == IdleCause::Unknown ? "(no launch call)" : "(already launched)",
                  std::string(idleCauseLabel(cause)), Cell::time(idleNs),
                  Cell::share(idleNs, activity.spanNs), Cell::time(std::nullopt), ""}});
        }
    }
    return table;
}

TextTable rankTable(const Ranks& ranks) {
    using Cell = TextTable::Cell;
    TextTable table{
        {{"Rank", true},
         {"Span", true, "From its first GPU operation to its last."},
         {"Compute", true, "In kernels that do not communicate."},
         {"Exposed communication", true, "While no other kernel runs."},
         {"Idle", true},
         {"Wait", true, "How much longer its collectives took than those of the quickest rank."},
         {"Came last", true, "To this many collectives."},
         {"Note"}}};
    for (const auto& rank : ranks.all) {
        const bool isLate = ranks.straggler && ranks.straggler->rank == rank.rank;
        table.rows.push_back(
            {{Cell::count(rank.rank), Cell::time(rank.time.spanNs), Cell::time(rank.time.computeNs),
              Cell::time(rank.time.exposedCommunicationNs), Cell::time(rank.time.idleNs()),
              Cell::time(rank.waitNs),
              Cell::count(rank.waitNs ? std::optional(rank.timesLast) : std::nullopt),
              isLate ? "straggler" : ""},
             isLate ? TextTable::Tone::Bad : TextTable::Tone::Plain});
    }
    return table;
}

TextTable collectiveTable(const Ranks& ranks) {
    using Cell = TextTable::Cell;
    TextTable table{
        {{"Collective"},
         {"Size", true},
         {"Ranks", true},
         {"Count", true},
         {"Transfer", true, "The shortest duration among the ranks, summed."},
         {"Bus bandwidth", true, "What a link carries. With ranks missing it is a lower bound."},
         {"Waiting", true, "Summed over the ranks."}}};
    for (const auto& total : ranks.collectives) {
        Cell bandwidth(total.busBytesPerS, Unit::BytesPerSecond);
        bandwidth.text.insert(0, total.busBytesPerS && !total.hasAllMembers ? "≥ " : "");
        table.rows.push_back({{total.kind, Cell(total.bytes, Unit::Bytes),
                               Cell::count(total.groupSize), Cell::count(total.count),
                               Cell::time(total.transferNs), bandwidth, Cell::time(total.waitNs)}});
    }
    return table;
}

} // namespace rafter
