#include "gpu/workloads/cuda/Runtime.h"
#include "gpu/workloads/cuda/Workload.h"

#include <cuda_profiler_api.h>

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <vector>

namespace rafter::workloads {
namespace {

enum ExitCode { Done = 0, Mismatch = 1, WrongUsage = 2, GpuFailed = 3 };

/// In the order of workloadList.
constexpr std::array factories{makeResample, makeFusion,      makeVoxelize,
                               makeUnet,     makeTransformer, makeCeilings};
static_assert(factories.size() == workloadList.size());

int complain(ExitCode code, std::string_view message) {
    std::cerr << programName << ": " << message << '\n';
    return code;
}

void profileSteps(Workload& workload, int steps) {
    const std::string rangeName(stepRange);
    require(cudaProfilerStart(), "start profiling");
    for (int index = 0; index < steps; ++index) {
        const Stage stage(rangeName.c_str());
        workload.step();
        finishKernels();
    }
    require(cudaProfilerStop(), "stop profiling");
}

int run(const WorkloadOptions& options) {
    requireGpu();
    const auto workload = factories.at(options.workload - workloadList.data())(options);
    const double stepSeconds = secondsOnGpu([&] { workload->step(); }, warmUpRuns);

    ResultCheck verdict;
    workload->check(verdict);
    finishKernels();
    if (!verdict.result()) {
        return complain(Mismatch, verdict.result().error().message());
    }
    std::cout << options.workload->name << (options.variant.empty() ? "" : " ") << options.variant
              << ": " << *verdict.result() << " values match the CPU reference; a step takes "
              << std::fixed << std::setprecision(1) << stepSeconds * 1e6 << " µs\n"
              << workload->measureRates() << std::flush;

    profileSteps(*workload, options.steps);
    return Done;
}

int runCommandLine(const std::vector<std::string>& arguments) {
    if (std::ranges::any_of(arguments,
                            [](auto& word) { return word == "--help" || word == "-h"; })) {
        std::cout << "Usage: " << programName
                  << " NAME [--variant VARIANT] [--SIZE VALUE]... [--steps N]\n\n"
                  << describeWorkloads();
        return Done;
    }
    const auto options = parseOptions(arguments);
    if (!options) {
        return complain(WrongUsage, options.error().message());
    }
    try {
        return run(*options);
    } catch (const GpuError& error) {
        return complain(GpuFailed, error.what());
    } catch (const std::bad_alloc&) {
        return complain(GpuFailed, "the test data does not fit in memory. Choose smaller sizes.");
    }
}

} // namespace
} // namespace rafter::workloads

int main(int argc, char** argv) {
    return rafter::workloads::runCommandLine({argv + 1, argv + argc});
}
