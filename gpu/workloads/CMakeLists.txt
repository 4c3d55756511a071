add_library(rafter_workload_options STATIC WorkloadOptions.cpp)
target_link_libraries(rafter_workload_options PUBLIC rafter_arguments)

rafter_sources(sources reference)
add_library(rafter_workload_reference STATIC ${sources})
target_link_libraries(rafter_workload_reference PUBLIC rafter_workload_options)

if(NOT RAFTER_CUDA)
    return()
endif()
find_program(RAFTER_NVCC nvcc HINTS ${CUDAToolkit_ROOT} ENV CUDA_PATH
             PATHS /usr/local/cuda PATH_SUFFIXES bin)
if(RAFTER_NVCC)
    if(NOT CMAKE_CUDA_COMPILER)
        set(CMAKE_CUDA_COMPILER ${RAFTER_NVCC})
    endif()
    find_package(CUDAToolkit 12 QUIET)
    find_path(RAFTER_CUBLAS_HEADERS cublas_v2.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
endif()
if(NOT CUDAToolkit_FOUND OR NOT RAFTER_CUBLAS_HEADERS)
    message(STATUS "Building no workloads: they need CUDA 12 or newer, with nvcc and cuBLAS")
    return()
endif()

# Machine code for Ampere, Ada and Hopper. The driver compiles the PTX for any other GPU.
set(CMAKE_CUDA_ARCHITECTURES 75-virtual 80-real 90-real CACHE STRING "GPUs to build workloads for")
enable_language(CUDA)
# For .ci/lint. The path of nvcc does not tell this, since it may be a link or a wrapper script.
set(RAFTER_CUDA_ROOT ${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT} CACHE INTERNAL "The toolkit that nvcc uses")
# CMake knows this flag only from 3.25.2, and Debian 12 has 3.25.1.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)

rafter_sources(sources cuda)
file(GLOB kernels CONFIGURE_DEPENDS cuda/*.cu)
add_executable(rafter-workloads ${sources} ${kernels})
target_link_libraries(rafter-workloads PRIVATE
    rafter_workload_reference CUDA::cudart_static ${CMAKE_DL_LIBS})
set_target_properties(rafter-workloads PROPERTIES
    CUDA_STANDARD 20
    CUDA_RUNTIME_LIBRARY None
    LINKER_LANGUAGE CXX
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/rafter)
install(TARGETS rafter-workloads RUNTIME DESTINATION lib/rafter COMPONENT recorder)
