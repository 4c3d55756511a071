#pragma once

#include "model/analysis/Run.h"

namespace rafter {

inline bool isWholeRun(const Run& run, Entries entries) {
    return entries.size() == run.profile().launches.size();
}

/// A profile of these launches alone, with no trace of the other kernels. Unless they are all
/// launches, it has a `filtered` warning, and none of the totals that cannot be filtered.
Profile subsetOf(const Profile& profile, Entries entries);

/// The capture setting in which a condensed run keeps its number of steps.
inline constexpr auto condensedStepsSetting = "steps";

/// A small run that stands for `run` among many: it has no timeline and no code, and launches that
/// are alike are summed. Its kernels keep their indices.
RunPtr condensed(const Run& run);

/// Row `row` of `from` as a new row of `to`, which has the same columns.
std::uint32_t copyCounterRow(const CounterTable& from, std::uint32_t row, CounterTable& to,
                             bool withTexts);

/// A table with the same columns and no rows.
CounterTable sameColumns(const CounterTable& table);

} // namespace rafter
