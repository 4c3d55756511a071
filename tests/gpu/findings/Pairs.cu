// Everyday kernels as first written, and with -DFIXED=1 after the usual fix. Those named clean*
// have no fault, but resemble one. FindingsTest holds the line numbers of this file, and
// tests/data/runs/pairs-*.rafter are exports of ncu's reports of the kernels up to ringSum.
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <cuda_profiler_api.h>

#include <cstdio>
#include <type_traits>

#ifndef FIXED
#define FIXED 0
#endif

constexpr bool fixed = FIXED != 0;
constexpr int side = 4096;
constexpr int elements = side * side;
constexpr int threads = 256;
using Real = std::conditional_t<fixed, float, double>;

__device__ int threadNumber() {
    return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
}

__device__ float warpTotal(float value) {
    for (int offset = 16; offset > 0; offset /= 2) {
        value += __shfl_xor_sync(~0U, value, offset);
    }
    return value;
}

// Low reuse of L1: 81 loads for each pixel. The fix shares them between eight rows.
__global__ void blur(float* __restrict__ output, const float* __restrict__ input) {
    constexpr int rows = fixed ? 8 : 1;
    const int corner = blockIdx.y * rows * side + threadNumber();
    float sums[rows] = {};
#pragma unroll
    for (int y = 0; y < 8 + rows; ++y) {
#pragma unroll
        for (int x = 0; x < 9; ++x) {
            const float value = input[corner + y * side + x];
#pragma unroll
            for (int row = 0; row < rows; ++row) {
                if (y - row >= 0 && y - row < 9) {
                    sums[row] += value * (0.01F * (x + y - row + 1));
                }
            }
        }
    }
    for (int row = 0; row < rows; ++row) {
        output[corner + row * side] = sums[row];
    }
}

// Low reuse of L2: the matrix is read again for each vector.
__global__ void applyMatrix(float* output, const float4* matrix, const float4* vectors) {
    constexpr int batch = fixed ? 8 : 1;
    const int row = threadNumber() / 32;
    float sums[batch] = {};
    for (int column = threadIdx.x % 32; column < 256; column += 32) {
        const float4 weight = matrix[row * 256 + column];
        for (int item = 0; item < batch; ++item) {
            const float4 x = vectors[(blockIdx.y * batch + item) * 256 + column];
            sums[item] += weight.x * x.x + weight.y * x.y + weight.z * x.z + weight.w * x.w;
        }
    }
    for (int item = 0; item < batch; ++item) {
        const float total = warpTotal(sums[item]);
        if (threadIdx.x % 32 == 0) {
            output[(blockIdx.y * batch + item) * side + row] = total;
        }
    }
}

// Low reuse of shared memory: tiles, but one result a thread.
__global__ void tiles(float* output, const float* left, const float* right, int size) {
    constexpr int each = fixed ? 4 : 1;
    __shared__ float lefts[16 * each][16];
    __shared__ float rights[16][16 * each];
    const int row = blockIdx.y * 16 * each + threadIdx.y;
    const int column = blockIdx.x * 16 * each + threadIdx.x;
    float sums[each][each] = {};
    for (int start = 0; start < size; start += 16) {
        for (int i = 0; i < each; ++i) {
            lefts[threadIdx.y + 16 * i][threadIdx.x] =
                left[(row + 16 * i) * size + start + threadIdx.x];
            rights[threadIdx.y][threadIdx.x + 16 * i] =
                right[(start + threadIdx.y) * size + column + 16 * i];
        }
        __syncthreads();
        for (int k = 0; k < 16; ++k) {
            for (int i = 0; i < each * each; ++i) {
                sums[i / each][i % each] +=
                    lefts[threadIdx.y + i / each * 16][k] * rights[k][threadIdx.x + i % each * 16];
            }
        }
        __syncthreads();
    }
    for (int i = 0; i < each * each; ++i) {
        output[(row + i / each * 16) * size + column + i % each * 16] = sums[i / each][i % each];
    }
}

// Narrow loads: a byte a thread.
__global__ void invert(unsigned char* output, const unsigned char* input) {
    if (fixed) {
        const uint4 x = reinterpret_cast<const uint4*>(input)[threadNumber()];
        reinterpret_cast<uint4*>(output)[threadNumber()] = {~x.x, ~x.y, ~x.z, ~x.w};
    } else {
        output[threadNumber()] = ~input[threadNumber()];
    }
}

// Narrow loads: a float a thread.
__global__ void rectify(float* output, const float* input) {
    if (fixed) {
        const float4 x = reinterpret_cast<const float4*>(input)[threadNumber()];
        reinterpret_cast<float4*>(output)[threadNumber()] = {fmaxf(x.x, 0), fmaxf(x.y, 0),
                                                             fmaxf(x.z, 0), fmaxf(x.w, 0)};
    } else {
        output[threadNumber()] = fmaxf(input[threadNumber()], 0);
    }
}

// Narrow loads in a loop, each waiting for the store before it.
__global__ void addOne(short* output, const short* input, int count) {
    for (int index = threadNumber(); index < count; index += gridDim.x * blockDim.x) {
        if (fixed) {
            constexpr unsigned ones = 0x10001;
            const uint4 x = reinterpret_cast<const uint4*>(input)[index];
            reinterpret_cast<uint4*>(output)[index] = {__vadd2(x.x, ones), __vadd2(x.y, ones),
                                                       __vadd2(x.z, ones), __vadd2(x.w, ones)};
        } else {
            output[index] = input[index] + 1;
        }
    }
}

// Barriers: two for each step of a scan. The fix gives each row to a warp.
__global__ void scanRows(float* output, const float* input) {
    if (fixed) {
        const int lane = threadIdx.x % 32;
        float carry = 0;
        for (int part = 0; part < 4; ++part) {
            const int index = threadNumber() / 32 * 128 + part * 32 + lane;
            float4 x = reinterpret_cast<const float4*>(input)[index];
            float sum = x.x + x.y + x.z + x.w;
            for (int step = 1; step < 32; step *= 2) {
                const float before = __shfl_up_sync(~0U, sum, step);
                sum += lane >= step ? before : 0;
            }
            sum += carry;
            carry = __shfl_sync(~0U, sum, 31);
            reinterpret_cast<float4*>(output)[index] = {sum - x.w - x.z - x.y, sum - x.w - x.z,
                                                        sum - x.w, sum};
        }
        return;
    }
    __shared__ float row[512];
    row[threadIdx.x] = input[threadNumber()];
    for (int step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        const float before = threadIdx.x >= step ? row[threadIdx.x - step] : 0;
        __syncthreads();
        row[threadIdx.x] += before;
    }
    output[threadNumber()] = row[threadIdx.x];
}

// Barriers: a tree in shared memory.
__global__ void sumSquares(float* output, const float* input) {
    if (fixed) {
        const auto* fours = reinterpret_cast<const float4*>(input) + threadNumber() / 32 * 64;
        const float4 x = fours[threadIdx.x % 32];
        const float4 y = fours[threadIdx.x % 32 + 32];
        const float total = warpTotal(x.x * x.x + x.y * x.y + x.z * x.z + x.w * x.w + y.x * y.x +
                                      y.y * y.y + y.z * y.z + y.w * y.w);
        if (threadIdx.x % 32 == 0) {
            output[threadNumber() / 32] = total;
        }
        return;
    }
    __shared__ float partial[threads];
    const float value = input[threadNumber()];
    partial[threadIdx.x] = value * value;
    for (int step = threads / 2; step > 0; step /= 2) {
        __syncthreads();
        if (threadIdx.x < step) {
            partial[threadIdx.x] += partial[threadIdx.x + step];
        }
    }
    if (threadIdx.x == 0) {
        output[blockIdx.x] = partial[0];
    }
}

// Barriers: one thread adds up while its block waits.
__global__ void centre(float* output, const float* input) {
    __shared__ float values[threads];
    __shared__ float total;
    const float value = input[threadNumber()];
    values[fixed ? threadIdx.x / 32 : threadIdx.x] = fixed ? warpTotal(value) : value;
    __syncthreads();
    if (threadIdx.x == 0) {
        float sum = 0;
        for (int index = 0; index < (fixed ? threads / 32 : threads); ++index) { // NOLINT
            sum += values[index];
        }
        total = sum;
    }
    __syncthreads();
    output[threadNumber()] = value - total / threads;
}

// Imbalance: one block in 512 has far more rounds to do. The fix shares them out.
__global__ void iterate(float* output, int rounds) {
    const int own = fixed ? 2 * rounds : blockIdx.x % 512 == 511 ? 513 * rounds : rounds;
    auto value = static_cast<float>(threadIdx.x);
    for (int round = 0; round < own; ++round) {
        value = value * value * 0.001F + 0.5F;
    }
    output[threadNumber()] = value;
}

// Imbalance: the first block also clears a table.
__global__ void clearToo(float4* output, const float4* input, float* table, int size) {
    output[threadNumber()] = input[threadNumber()];
    if (fixed || blockIdx.x == 0) {
        for (int index = threadNumber(); index < size;
             index += fixed ? gridDim.x * threads : threads) {
            table[index] = 0;
        }
    }
}

// FP64: the exponent has no f.
__global__ void gammaCurve(float* output, const float* input) {
    output[threadNumber()] = pow(static_cast<Real>(input[threadNumber()]), static_cast<Real>(2.2));
}

// FP64: each step goes to double and back.
__global__ void relax(float* output, const float* input, int steps) {
    float value = input[threadNumber()];
    for (int step = 0; step < steps; ++step) {
        value = value * static_cast<Real>(0.99) + static_cast<Real>(0.1);
    }
    output[threadNumber()] = value;
}

// Integer math: each thread finds its coordinates by division. The fix takes them from the grid.
__global__ void crop(float* output, const float* input, int width, int height, int channels) {
    if (fixed) {
        const int row = blockIdx.x * 8 + threadIdx.x / 32;
        const int plane = blockIdx.z * channels + blockIdx.y;
        reinterpret_cast<float4*>(output)[(plane * height + row) * 32 + threadIdx.x % 32] =
            reinterpret_cast<const float4*>(
                input)[(plane * (height + 8) + row) * 40 + threadIdx.x % 32];
        return;
    }
    const int index = threadNumber();
    const int x = index % width;
    const int y = index / width % height;
    const int channel = index / (width * height) % channels;
    const int image = index / (width * height * channels);
    output[index] = input[((image * channels + channel) * (height + 8) + y) * 160 + x];
}

// Integer math: a remainder for each tap of a ring buffer.
__global__ void ringSum(float* output, const float* input, unsigned long long start,
                        unsigned long long size) {
    float sum = 0;
    for (int tap = 0; tap < 4; ++tap) {
        const auto position = start + threadNumber() + tap * 32;
        sum += input[fixed ? position & (size - 1) : position % size];
    }
    output[threadNumber()] = sum;
}

__constant__ unsigned constantTable[256];

// Constant divergence: a table that the data indexes.
__global__ void checksum(unsigned* output, const unsigned* input,
                         const unsigned* __restrict__ table) {
    unsigned state = input[threadNumber()];
    for (int round = 0; round < 8; ++round) {
        state = (fixed ? table : constantTable)[state & 255] ^ (state >> 3);
    }
    output[threadNumber()] = state;
}

// Constant divergence: a table that the thread's number indexes.
__global__ void addBias(uint4* output, const uint4* input, const unsigned* __restrict__ table) {
    const unsigned* bias = fixed ? table : constantTable;
    const uint4 x = input[threadNumber()];
    const int at = threadIdx.x % 64 * 4;
    output[threadNumber()] = {x.x + bias[at], x.y + bias[at + 1], x.z + bias[at + 2],
                              x.w + bias[at + 3]};
}

// All lanes read the same constant.
__global__ void cleanSeries(float* output, const float* input, int terms) {
    const float x = input[threadNumber()];
    float sum = 0;
    for (int term = 0; term < terms; ++term) {
        sum = sum * x + __uint_as_float(constantTable[term]);
    }
    output[threadNumber()] = sum;
}

// Integer arithmetic that is the work itself.
__global__ void cleanHash(unsigned* output, const unsigned* input) {
    unsigned state = input[threadNumber()];
    for (int round = 0; round < 64; ++round) {
        state = (state ^ (state >> 15)) * 2246822519U + round;
    }
    output[threadNumber()] = state;
}

// Double arithmetic on double data.
__global__ void cleanDoubleTanh(double2* output, const double2* input) {
    const double2 x = input[threadNumber()];
    output[threadNumber()] = {tanh(tanh(x.x + 2) + 1), tanh(tanh(x.y + 2) + 1)};
}

__global__ void cleanDoubleRoots(double* output, const double* input) {
    double value = input[threadNumber()];
    for (int round = 0; round < 16; ++round) {
        value = sqrt(value + 1) / (value + 2);
    }
    output[threadNumber()] = value;
}

// Asynchronous copies, and a barrier that waits for them.
__global__ void cleanStaged(float4* output, const float4* input) {
    __shared__ float4 stage[2 * threads];
    const int first = blockIdx.x * 2 * threads + threadIdx.x;
    for (int part = 0; part < 2; ++part) {
        __pipeline_memcpy_async(&stage[threadIdx.x + part * threads],
                                &input[first + part * threads], 16);
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    for (int part = 0; part < 2; ++part) {
        output[first + part * threads] = stage[2 * threads - 1 - threadIdx.x - part * threads];
    }
}

__global__ void scatterBits(unsigned* output) {
    const unsigned bits = threadNumber() * 2654435761U;
    output[threadNumber()] = 0x3F000000U | ((bits ^ (bits >> 15)) * 2246822519U >> 9);
}

int main() {
    constexpr int blocks = elements / threads;
    float* input = nullptr;
    float* output = nullptr;
    cudaMalloc(&input, 2 * elements * sizeof(float));
    cudaMalloc(&output, 2 * elements * sizeof(float));
    auto* words = reinterpret_cast<unsigned*>(input);
    auto* outWords = reinterpret_cast<unsigned*>(output);
    auto* fours = reinterpret_cast<float4*>(input);
    auto* outFours = reinterpret_cast<float4*>(output);
    scatterBits<<<2 * blocks, threads>>>(words);
    cudaMemcpyToSymbol(constantTable, words, sizeof constantTable, 0, cudaMemcpyDeviceToDevice);
    const auto by = [](int factor) { return fixed ? factor : 1; };

    for (int pass = 0; pass < 2; ++pass) {
        if (pass == 1) {
            cudaProfilerStart();
        }
        blur<<<dim3(side / threads, side / by(8)), threads>>>(output, input);
        applyMatrix<<<dim3(side / 8, 128 / by(8)), threads>>>(output, fours, fours + elements / 4);
        tiles<<<dim3(128 / by(4), 128 / by(4)), dim3(16, 16)>>>(output, input, input + elements,
                                                                2048);
        invert<<<4 * blocks / by(16), threads>>>(reinterpret_cast<unsigned char*>(output),
                                                 reinterpret_cast<unsigned char*>(input));
        rectify<<<2 * blocks / by(4), threads>>>(output, input);
        addOne<<<132 * 32, threads>>>(reinterpret_cast<short*>(output),
                                      reinterpret_cast<short*>(input), 4 * elements / by(8));
        scanRows<<<blocks / 2 / by(16), 512>>>(output, input);
        sumSquares<<<2 * blocks / by(8), threads>>>(output, input);
        centre<<<blocks, threads>>>(output, input);
        iterate<<<4096, threads>>>(output, 128);
        clearToo<<<blocks / 4, threads>>>(outFours, fours, output + elements, elements / 4);
        gammaCurve<<<blocks, threads>>>(output, input);
        relax<<<blocks / 4, threads>>>(output, input, 64);
        crop<<<fixed ? dim3(16, 64, 16) : dim3(blocks), threads>>>(output, input, 128, 128, 64);
        ringSum<<<blocks, threads>>>(output, input, 1ULL << 40, elements);
        checksum<<<blocks / 4, threads>>>(outWords, words, words);
        addBias<<<blocks / 4, threads>>>(reinterpret_cast<uint4*>(output),
                                         reinterpret_cast<uint4*>(input), words);
        if (fixed) {
            cleanSeries<<<blocks, threads>>>(output, input, 256);
            cleanHash<<<blocks, threads>>>(outWords, words);
            cleanDoubleTanh<<<blocks / 2, threads>>>(reinterpret_cast<double2*>(output),
                                                     reinterpret_cast<double2*>(input));
            cleanDoubleRoots<<<blocks / 4, threads>>>(reinterpret_cast<double*>(output),
                                                      reinterpret_cast<double*>(input));
            cleanStaged<<<blocks / 4, threads>>>(outFours, fours);
        }
        cudaDeviceSynchronize();
    }
    cudaProfilerStop();
    const auto error = cudaGetLastError();
    std::puts(cudaGetErrorString(error));
    return error == cudaSuccess ? 0 : 1;
}
