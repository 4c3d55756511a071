#pragma once

#include "ui/charts/kinds/Subjects.h"

namespace rafter {

// Operations and bytes from the operators' shapes, for a trace that has no counters.

bool hasModelledShapes(const Run& run);
/// Those of `entries` whose operator has a model. An operator of which a filter has cut some
/// kernels is left out, since its work cannot be shared among them.
std::vector<std::uint32_t> modelledEntries(const Run& run, Entries entries);
/// Gives a side of such entries their work, as estimates, and their operators' time.
void addModelledWork(Side& side);

} // namespace rafter
