#pragma once

#include "model/analysis/Overview.h"
#include "model/export/json/JsonParts.h"

namespace rafter {

/// Steps, idle time, ranks and collectives. Each name is there, and null or empty without data.
void addTimeline(Json& object, const Run& run, const Overview& overview, const Scope& scope);

} // namespace rafter
