// The source of the cubins here, from nvcc 13.0 -cubin with the options in their names.
__device__ float twice(float x) {
    return x + __shfl_xor_sync(~0U, x, 1);
}

extern "C" __global__ void first(float* data, int count) {
    float sum = 0;
#pragma unroll 1
    for (int index = threadIdx.x; index < count; index += 32) {
        sum += data[index];
    }
    data[threadIdx.x] = twice(sum);
}

extern "C" __global__ void second(long* data) {
    const long value = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = data[0] / value;
}
