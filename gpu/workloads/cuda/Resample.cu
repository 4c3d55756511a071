#include "gpu/workloads/cuda/Interpolation.cuh"
#include "gpu/workloads/cuda/Workload.h"

using namespace rafter::workloads;

/// One block per trajectory, which leaves most of a large GPU idle.
__global__ void resample(Stream source, Targets targets, Naive) {
    extern __shared__ Interval intervals[];
    const int firstRow = blockIdx.x * targets.length;
    for (int step = threadIdx.x; step < targets.length; step += blockDim.x) {
        intervals[step] = source.find(blockIdx.x, targets.times[firstRow + step]);
    }
    __syncthreads();
    auto* output = targets.values + firstRow * targets.width;
    for (int offset = threadIdx.x * packSize; offset < targets.length * targets.width;
         offset += blockDim.x * packSize) {
        storePack(output + offset,
                  source.packAt(intervals[offset / targets.width], offset % targets.width));
    }
}

/// One thread per 16 bytes of output. Threads of one row repeat its search, which the cache serves.
__global__ void resample(Stream source, Targets targets, Tuned) {
    const int offset = static_cast<int>(threadIndex()) * packSize;
    const int row = offset / targets.width;
    if (row < targets.batch * targets.length) {
        const auto interval = source.find(row / targets.length, targets.times[row]);
        storePack(targets.values + offset, source.packAt(interval, offset % targets.width));
    }
}

namespace rafter::workloads {
namespace {

struct Shape {
    StreamData source;
    int targetLength;
    std::string name = std::to_string(source.host.length) + " to " + std::to_string(targetLength) +
                       " steps of " + std::to_string(source.host.width);
    DeviceArray<float> times{randomTimes(2, source.host.batch, targetLength)};
    DeviceArray<__nv_bfloat16> output{times.size() * source.host.width};
};

class Resample : public Workload {
public:
    explicit Resample(const WorkloadOptions& options) : m_tuned(options.isTuned()) {
        for (const std::string prefix : {"", "second-"}) {
            if (const int width = options.size(prefix + "width")) {
                m_shapes.push_back(
                    {{randomTrajectories(1, options.size("batch"),
                                         options.size(prefix + "source-length"), width)},
                     options.size(prefix + "target-length")});
            }
        }
    }

    void step() override {
        for (const auto& shape : m_shapes) {
            const Stage stage(shape.name.c_str());
            const auto source = shape.source.view();
            const Targets targets{shape.times.data(), shape.output.data(), shape.source.host.batch,
                                  shape.targetLength, source.width};
            if (m_tuned) {
                constexpr int threads = 128;
                resample<<<blocksFor(shape.output.size() / packSize, threads), threads>>>(
                    source, targets, Tuned{});
            } else {
                resample<<<targets.batch, blockThreads, targets.length * sizeof(Interval)>>>(
                    source, targets, Naive{});
            }
        }
    }

    void check(ResultCheck& verdict) override {
        for (const auto& shape : m_shapes) {
            verdict.compare(shape.name, shape.output.download(),
                            alignAndJoin({&shape.source.host, 1}, shape.times.download()),
                            bf16Tolerance);
        }
    }

private:
    bool m_tuned;
    std::vector<Shape> m_shapes;
};

} // namespace

std::unique_ptr<Workload> makeResample(const WorkloadOptions& options) {
    return std::make_unique<Resample>(options);
}

} // namespace rafter::workloads
