// The little of libcuda.so.1 that the injected library cannot do without.
#include <cuda.h>

CUresult cuDriverGetVersion(int* driverVersion) {
    *driverVersion = CUDA_VERSION;
    return CUDA_SUCCESS;
}
