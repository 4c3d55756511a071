#pragma once

#include "model/profile/metrics/Metric.h"

#include <array>
#include <string_view>

namespace rafter::summary_csv {

/// A column of the shared format that holds a metric, in units of 10^exponent.
struct SharedColumn {
    std::string_view name;
    Metric metric;
    int exponent = 0;
};

/// Those between the times and the stall reasons, in their order.
inline constexpr std::array sharedColumns{
    SharedColumn{"tensor_core_active_pct_mean", Metric::TensorActivePct},
    SharedColumn{"occupancy_pct_mean", Metric::OccupancyPct},
    SharedColumn{"dram_gbps_mean", Metric::DramBytesPerS, 9},
    SharedColumn{"dram_read_gb_total", Metric::DramReadBytes, 9},
    SharedColumn{"dram_write_gb_total", Metric::DramWriteBytes, 9},
    SharedColumn{"l2_throughput_pct_mean", Metric::L2Pct},
};

/// The keys of Capture::settings that Rafter adds as columns, since analysis reads them.
inline constexpr auto settingColumns =
    std::to_array<std::string_view>({"timing", "clock_control", "cache_control", "units"});

} // namespace rafter::summary_csv
