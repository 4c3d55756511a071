#pragma once

#include "gpu/workloads/WorkloadList.h"
#include "model/base/Result.h"

#include <map>
#include <span>
#include <string>

namespace rafter::workloads {

/// One workload with every option settled and within its limits.
struct WorkloadOptions {
    const WorkloadInfo* workload = nullptr;
    std::string_view variant; ///< Empty if the workload has none.
    std::map<std::string_view, int> sizes;
    int steps = 1;

    int size(std::string_view name) const { return sizes.at(name); }
    bool isTuned() const { return variant == "tuned"; }
};

/// Reads `NAME [--variant V] [--SIZE VALUE]... [--steps N]`. `--option=value` is taken too.
Result<WorkloadOptions> parseOptions(std::span<const std::string> arguments);

/// Every workload with its variants and sizes, for a terminal.
std::string describeWorkloads();

} // namespace rafter::workloads
