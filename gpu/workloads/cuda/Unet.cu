#include "gpu/workloads/cuda/DeviceArray.h"
#include "gpu/workloads/cuda/GpuOperations.h"
#include "gpu/workloads/cuda/Pack.cuh"
#include "gpu/workloads/cuda/Workload.h"
#include "gpu/workloads/reference/CpuOperations.h"
#include "gpu/workloads/reference/UnetStages.h"

#include <algorithm>
#include <cmath>

using namespace rafter::workloads;

__device__ void accumulate(Pack& sums, float value, const __half* weights) {
    const Pack pack = loadPack(weights);
    for (int index = 0; index < packSize; ++index) {
        sums[index] += value * pack[index];
    }
}

/// A direct convolution on the FP32 pipe. A thread makes eight channels of one voxel.
__global__ void conv3d(Convolution shape, const __half* input, const __half* weights,
                       __half* output) {
    const int offset = static_cast<int>(threadIndex()) * packSize;
    const int voxel = offset / shape.outputChannels;
    if (voxel >= shape.outputVoxels()) {
        return;
    }
    const int side = shape.outputSide();
    const int3 corner{voxel % side * shape.stride - 1, voxel / side % side * shape.stride - 1,
                      voxel / side / side * shape.stride - 1};
    Pack sums{};
    for (int tap = 0; tap < 27; ++tap) {
        const int x = corner.x + tap % 3;
        const int y = corner.y + tap / 3 % 3;
        const int z = corner.z + tap / 9;
        if (min(x, min(y, z)) < 0 || max(x, max(y, z)) >= shape.inputSide) {
            continue;
        }
        const auto* source =
            input + ((z * shape.inputSide + y) * shape.inputSide + x) * shape.inputChannels;
        const auto* tapWeights = weights + tap * shape.inputChannels * shape.outputChannels +
                                 offset % shape.outputChannels;
        if (shape.inputChannels == 1) {
            accumulate(sums, *source, tapWeights);
            continue;
        }
        for (int first = 0; first < shape.inputChannels; first += packSize) {
            const Pack values = loadPack(source + first);
            for (int index = 0; index < packSize; ++index) {
                accumulate(sums, values[index],
                           tapWeights + (first + index) * shape.outputChannels);
            }
        }
    }
    storePack(output + offset, sums);
}

/// Adds each channel's sum, then each channel's sum of squares, to `totals`. A block's x runs over
/// packs of channels and its y over voxels.
__global__ void instance_norm_statistics(Rows voxels, const __half* input, float* totals) {
    extern __shared__ float partial[];
    const int channels = voxels.width;
    Pack sums{};
    Pack squares{};
    for (int voxel = blockIdx.x * blockDim.y + threadIdx.y; voxel < voxels.count;
         voxel += gridDim.x * blockDim.y) {
        const Pack values = loadPack(input + voxel * channels + threadIdx.x * packSize);
        for (int index = 0; index < packSize; ++index) {
            sums[index] += values[index];
            squares[index] += values[index] * values[index];
        }
    }
    float* own = partial + threadIdx.y * 2 * channels + threadIdx.x * packSize;
    for (int index = 0; index < packSize; ++index) {
        own[index] = sums[index];
        own[channels + index] = squares[index];
    }
    __syncthreads();
    for (int column = threadIdx.y * blockDim.x + threadIdx.x; column < 2 * channels;
         column += blockDim.x * blockDim.y) {
        float total = 0;
        for (int row = 0; row < blockDim.y; ++row) {
            total += partial[row * 2 * channels + column];
        }
        atomicAdd(totals + column, total);
    }
}

__global__ void instance_norm(Rows voxels, const __half* input, const float* totals,
                              __half* output) {
    const int offset = static_cast<int>(threadIndex()) * packSize;
    if (offset >= voxels.count * voxels.width) {
        return;
    }
    const float share = 1.0F / voxels.count;
    totals += offset % voxels.width;
    Pack values = loadPack(input + offset);
    for (int index = 0; index < packSize; ++index) {
        const float mean = totals[index] * share;
        const float variance = totals[voxels.width + index] * share - mean * mean;
        values[index] = (values[index] - mean) * rsqrtf(variance + instanceNormEpsilon);
    }
    storePack(output + offset, values);
}

__global__ void prelu(Rows voxels, const __half* input, const __half* slopes, __half* output) {
    const int offset = static_cast<int>(threadIndex()) * packSize;
    if (offset >= voxels.count * voxels.width) {
        return;
    }
    const Pack slope = loadPack(slopes + offset % voxels.width);
    Pack values = loadPack(input + offset);
    for (int index = 0; index < packSize; ++index) {
        values[index] *= values[index] < 0 ? slope[index] : 1;
    }
    storePack(output + offset, values);
}

namespace rafter::workloads {
namespace {

using Volume = DeviceArray<__half>;

/// Rounding to fp16's eleven significant bits, and fp32 sums in another order.
constexpr double tolerance = 2e-3;

/// Convolution, instance norm and PReLU. Each stage keeps its output, so it can be checked alone.
class Layer {
public:
    explicit Layer(const Convolution& shape) : m_shape(shape) {}

    const Volume& output() const { return m_activated; }

    void run(const Volume& input) {
        const auto blocks = blocksFor(m_voxels.size() / packSize);
        {
            const Stage stage("convolution");
            conv3d<<<blocks, blockThreads>>>(m_shape, input.data(), m_weights.data(),
                                             m_convolved.data());
        }
        {
            const Stage stage("instance norm");
            const dim3 threads(m_voxels.width / packSize, blockThreads * packSize / m_voxels.width);
            m_totals.clear();
            instance_norm_statistics<<<std::min(blocks, m_statisticsBlocks), threads,
                                       threads.y * m_totals.size() * sizeof(float)>>>(
                m_voxels, m_convolved.data(), m_totals.data());
            instance_norm<<<blocks, blockThreads>>>(m_voxels, m_convolved.data(), m_totals.data(),
                                                    m_normalised.data());
        }
        const Stage stage("prelu");
        ::prelu<<<blocks, blockThreads>>>(m_voxels, m_normalised.data(), m_slopes.data(),
                                          m_activated.data());
    }

    void check(const Volume& input, ResultCheck& verdict) const {
        const auto source = input.download();
        const auto weights = m_weights.download();
        const auto convolved = m_convolved.download();
        std::vector<float> actual;
        std::vector<float> expected;
        for (const auto position : samplePositions(convolved.size(), 4096)) {
            actual.push_back(convolved[position]);
            expected.push_back(convolveAt(m_shape, source, weights, position));
        }
        verdict.compare("a convolution's sample", actual, expected, tolerance);
        const auto normalised = m_normalised.download();
        verdict.compare("an instance norm", normalised, instanceNorm(convolved, m_voxels.width),
                        tolerance);
        verdict.compare("a PReLU", m_activated.download(), prelu(normalised, m_slopes.download()),
                        tolerance);
    }

private:
    Convolution m_shape;
    Rows m_voxels{m_shape.outputVoxels(), m_shape.outputChannels};
    unsigned m_statisticsBlocks = 2 * multiprocessorCount();
    Volume m_weights{randomValues(m_shape.inputChannels + m_shape.stride,
                                  27 * m_shape.inputChannels * m_shape.outputChannels,
                                  1 / std::sqrt(9.0F * m_shape.inputChannels))};
    Volume m_slopes{randomValues(1, m_voxels.width, 0.25F)};
    DeviceArray<float> m_totals{2 * static_cast<std::size_t>(m_voxels.width)};
    Volume m_convolved{m_voxels.size()};
    Volume m_normalised{m_voxels.size()};
    Volume m_activated{m_voxels.size()};
};

/// A strided layer that halves the side, then a residual layer.
struct Level {
    std::string name;
    Layer down;
    Layer refine;
    Volume output{down.output().size()};
};

class Unet : public Workload {
public:
    explicit Unet(const WorkloadOptions& options)
        : m_input(randomValues(2, options.size("volume") * options.size("volume") *
                                      options.size("volume"))) {
        Convolution down{options.size("volume"), 1, options.size("channels"), 2};
        for (int level = 1; level <= options.size("levels"); ++level) {
            const Convolution refine{down.outputSide(), down.outputChannels, down.outputChannels,
                                     1};
            m_levels.push_back({"level " + std::to_string(level), Layer(down), Layer(refine)});
            down = {refine.inputSide, refine.outputChannels, 2 * refine.outputChannels, 2};
        }
    }

    void step() override {
        const Volume* input = &m_input;
        for (auto& level : m_levels) {
            const Stage stage(level.name.c_str());
            level.down.run(*input);
            level.refine.run(level.down.output());
            const Stage part("residual");
            GpuOperations::add(level.output.size(), level.down.output().data(),
                               level.refine.output().data(), 1, level.output.data());
            input = &level.output;
        }
    }

    void check(ResultCheck& verdict) override {
        const Volume* input = &m_input;
        for (const auto& level : m_levels) {
            level.down.check(*input, verdict);
            level.refine.check(level.down.output(), verdict);
            auto sum = level.down.output().download();
            CpuOperations::add(sum.size(), sum.data(), level.refine.output().download().data(), 1,
                               sum.data());
            verdict.compare("a residual sum", level.output.download(), sum, tolerance);
            input = &level.output;
        }
    }

private:
    Volume m_input;
    std::vector<Level> m_levels;
};

} // namespace

std::unique_ptr<Workload> makeUnet(const WorkloadOptions& options) {
    return std::make_unique<Unet>(options);
}

} // namespace rafter::workloads
