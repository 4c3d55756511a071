#pragma once

#include "gpu/workloads/WorkloadOptions.h"
#include "gpu/workloads/reference/ResultCheck.h"

#include <memory>

namespace rafter::workloads {

/// Owns a workload's data on the GPU. Any call may throw a GpuError.
class Workload {
public:
    virtual ~Workload() = default;

    /// Queues one repetition. Every call launches the same kernels.
    virtual void step() = 0;

    /// Compares the GPU's results with the CPU reference. Needs a finished step.
    virtual void check(ResultCheck& verdict) = 0;

    /// Lines for the terminal about speeds that only this workload can tell.
    virtual std::string measureRates() { return {}; }
};

std::unique_ptr<Workload> makeResample(const WorkloadOptions& options);
std::unique_ptr<Workload> makeFusion(const WorkloadOptions& options);
std::unique_ptr<Workload> makeVoxelize(const WorkloadOptions& options);
std::unique_ptr<Workload> makeUnet(const WorkloadOptions& options);
std::unique_ptr<Workload> makeTransformer(const WorkloadOptions& options);
std::unique_ptr<Workload> makeCeilings(const WorkloadOptions& options);

/// The two variants of a kernel are overloads on these, so that they share one name and a
/// comparison pairs them.
struct Naive {};
struct Tuned {};

} // namespace rafter::workloads
