#pragma once

#include "model/import/shared/stats/Reports.h"

namespace rafter::stats {

/// The tables of one run that together count everything once. Each may be null.
struct Selection {
    const Report* kernels = nullptr;
    const Report* calls = nullptr;
    const Report* transfers = nullptr;
    const Report* transferSizes = nullptr;
};

/// One for each run. A capture that was printed again with other options is not another run.
std::vector<Selection> selectReports(const Reports& reports);

} // namespace rafter::stats
