#include "gpu/workloads/cuda/Cublas.h"
#include "gpu/workloads/cuda/DeviceArray.h"
#include "gpu/workloads/cuda/Pack.cuh"
#include "gpu/workloads/cuda/Workload.h"
#include "gpu/workloads/reference/Random.h"

#include <cmath>
#include <cstdio>

using namespace rafter::workloads;

/// Independent chains in a thread, enough to hide the pipe's latency.
constexpr int chains = 8;
constexpr int unrolledIterations = 128;
constexpr float triadScale = 3;
constexpr float chainFactor = 0.99999F;
constexpr float chainTerm = 0.001F;

/// Sparse signs: dense mantissas draw so much power that the GPU lowers its clock, and small whole
/// numbers add up exactly.
__host__ __device__ float matrixElement(std::uint32_t seed, std::size_t index) {
    return truncf(1.25F * randomSigned(seed, index));
}

__global__ void fill_stream(std::uint32_t seed, float* values) {
    values[threadIndex()] = randomSigned(seed, threadIndex());
}

__global__ void fill_matrix(std::uint32_t seed, __nv_bfloat16* values) {
    values[threadIndex()] = matrixElement(seed, threadIndex());
}

__global__ void stream_triad(const float4* first, const float4* second, float4* output) {
    const float4 left = first[threadIndex()];
    const float4 right = second[threadIndex()];
    output[threadIndex()] = {left.x + triadScale * right.x, left.y + triadScale * right.y,
                             left.z + triadScale * right.z, left.w + triadScale * right.w};
}

template <typename T>
__global__ void fma_chain(int iterations, T factor, T term, T* output) {
    T values[chains];
    for (int chain = 0; chain < chains; ++chain) {
        values[chain] = randomSigned(chain, threadIndex());
    }
#pragma unroll 1
    for (int done = 0; done < iterations; done += unrolledIterations) {
#pragma unroll
        for (int index = 0; index < unrolledIterations * chains; ++index) {
            values[index % chains] = fma(values[index % chains], factor, term);
        }
    }
    T sum = 0;
    for (const T value : values) {
        sum += value;
    }
    output[threadIndex()] = sum;
}

namespace rafter::workloads {
namespace {

constexpr std::size_t checkedSamples = 256;

template <typename T, typename Reference>
void checkSample(ResultCheck& verdict, std::string_view what, const DeviceArray<T>& values,
                 double tolerance, Reference reference) {
    const auto positions = samplePositions(values.size(), checkedSamples);
    std::vector<float> expected;
    expected.reserve(positions.size());
    for (const auto position : positions) {
        expected.push_back(static_cast<float>(reference(position)));
    }
    verdict.compare(what, values.download(positions), expected, tolerance);
}

class Ceilings : public Workload {
public:
    explicit Ceilings(const WorkloadOptions& options)
        : m_iterations(options.size("iterations")), m_side(options.size("matrix")),
          m_first((static_cast<std::size_t>(options.size("array-mib")) << 20) / sizeof(float)) {
        fill_stream<<<blocksFor(m_first.size()), blockThreads>>>(1, m_first.data());
        fill_stream<<<blocksFor(m_second.size()), blockThreads>>>(2, m_second.data());
        fill_matrix<<<blocksFor(m_left.size()), blockThreads>>>(3, m_left.data());
        fill_matrix<<<blocksFor(m_right.size()), blockThreads>>>(4, m_right.data());
    }

    void step() override {
        stream();
        chain("fp32", m_singles);
        chain("fp64", m_doubles);
        tensor();
    }

    void check(ResultCheck& verdict) override {
        checkSample(verdict, "the triad", m_triad, 1e-6, [](std::size_t index) {
            return randomSigned(1, index) + triadScale * randomSigned(2, index);
        });
        checkChain(verdict, m_singles);
        checkChain(verdict, m_doubles);
        checkSample(verdict, "the matrix product", m_product, 0x1p-8, [&](std::size_t index) {
            const std::size_t side = m_side;
            float sum = 0;
            for (std::size_t inner = 0; inner < side; ++inner) {
                sum += matrixElement(3, index / side * side + inner) *
                       matrixElement(4, index % side * side + inner);
            }
            return sum;
        });
    }

    std::string measureRates() override {
        const double chainFlops = 2.0 * chains * m_iterations * m_singles.size();
        char text[256];
        std::snprintf(
            text, sizeof text,
            "DRAM %.0f GB/s, FP32 %.1f TFLOP/s, FP64 %.2f TFLOP/s, bf16 tensor %.0f TFLOP/s\n",
            3e-9 * sizeof(float) * m_first.size() / secondsOnGpu([&] { stream(); }),
            1e-12 * chainFlops / secondsOnGpu([&] { chain("fp32", m_singles); }),
            1e-12 * chainFlops / secondsOnGpu([&] { chain("fp64", m_doubles); }),
            2e-12 * m_side * m_product.size() / secondsOnGpu([&] { tensor(); }));
        return text;
    }

private:
    void stream() {
        const Stage stage("bandwidth");
        stream_triad<<<blocksFor(m_first.size() / 4), blockThreads>>>(
            reinterpret_cast<float4*>(m_first.data()), reinterpret_cast<float4*>(m_second.data()),
            reinterpret_cast<float4*>(m_triad.data()));
    }

    template <typename T>
    void chain(const char* name, DeviceArray<T>& sums) {
        const Stage stage(name);
        fma_chain<T><<<blocksFor(sums.size()), blockThreads>>>(m_iterations, chainFactor, chainTerm,
                                                               sums.data());
    }

    void tensor() {
        const Stage stage("tensor");
        multiply({m_side, m_side, m_side}, CUDA_R_16BF, {m_left.data(), m_side},
                 Matrix<void>{m_right.data(), m_side}.transposed(), CUDA_R_16BF,
                 {m_product.data(), m_side});
    }

    template <typename T>
    void checkChain(ResultCheck& verdict, const DeviceArray<T>& sums) const {
        checkSample(verdict, "a multiply-add chain", sums, 1e-6, [&](std::size_t thread) {
            T sum = 0;
            for (int chain = 0; chain < chains; ++chain) {
                T value = randomSigned(chain, thread);
                for (int iteration = 0; iteration < m_iterations; ++iteration) {
                    value = std::fma(value, T{chainFactor}, T{chainTerm});
                }
                sum += value;
            }
            return sum;
        });
    }

    int m_iterations;
    int m_side;
    DeviceArray<float> m_first;
    DeviceArray<float> m_second{m_first.size()};
    DeviceArray<float> m_triad{m_first.size()};
    /// 24 blocks per SM are whole waves whether an SM holds 4, 6 or 8 of them.
    DeviceArray<float> m_singles{static_cast<std::size_t>(multiprocessorCount()) * 24 *
                                 blockThreads};
    DeviceArray<double> m_doubles{m_singles.size()};
    DeviceArray<__nv_bfloat16> m_left{static_cast<std::size_t>(m_side) * m_side};
    DeviceArray<__nv_bfloat16> m_right{m_left.size()};
    DeviceArray<__nv_bfloat16> m_product{m_left.size()};
};

} // namespace

std::unique_ptr<Workload> makeCeilings(const WorkloadOptions& options) {
    requireCublas();
    return std::make_unique<Ceilings>(options);
}

} // namespace rafter::workloads
