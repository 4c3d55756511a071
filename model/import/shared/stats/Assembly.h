#pragma once

#include "model/import/shared/stats/Reports.h"

namespace rafter::stats {

/// Adds up the runs, counting once what several tables of a run tell.
Profile assemble(const Reports& reports, std::string_view tool);

} // namespace rafter::stats
