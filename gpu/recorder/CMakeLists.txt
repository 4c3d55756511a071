rafter_sources(sources link metrics session remote cli)
add_library(rafter_recorder STATIC ${sources})
target_link_libraries(rafter_recorder PUBLIC rafter_profile rafter_workload_options Threads::Threads)

add_executable(rafter-record program/main.cpp)
target_link_libraries(rafter-record PRIVATE rafter_cupti)
install(TARGETS rafter-record RUNTIME DESTINATION bin COMPONENT recorder)

# Only headers are needed: the driver and CUPTI are loaded at run time.
if(RAFTER_CUDA)
    set(roots ${CUDAToolkit_ROOT} $ENV{CUDA_PATH} $ENV{CUDA_HOME} /usr/local/cuda /opt/cuda)
    set(folders include extras/CUPTI/include targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include)
    find_path(RAFTER_CUDA_HEADERS cuda.h HINTS ${roots} PATH_SUFFIXES ${folders})
    find_path(RAFTER_CUPTI_HEADERS cupti_range_profiler.h HINTS ${roots} PATH_SUFFIXES ${folders})
    find_path(RAFTER_NVTX_HEADERS nvtx3/nvToolsExt.h HINTS ${roots} PATH_SUFFIXES ${folders})
endif()
if(NOT (RAFTER_CUDA AND RAFTER_CUDA_HEADERS AND RAFTER_CUPTI_HEADERS AND RAFTER_NVTX_HEADERS))
    message(STATUS "Building a recorder that cannot record: it needs CUDA 12.6 or newer, with CUPTI")
    add_library(rafter_cupti STATIC without_cuda/ThisMachine.cpp)
    target_link_libraries(rafter_cupti PUBLIC rafter_recorder)
    return()
endif()

rafter_sources(sources cupti)
add_library(rafter_cupti STATIC ${sources})
target_include_directories(rafter_cupti SYSTEM PUBLIC
    ${RAFTER_CUDA_HEADERS} ${RAFTER_CUPTI_HEADERS} ${RAFTER_NVTX_HEADERS})
target_link_libraries(rafter_cupti PUBLIC rafter_recorder ${CMAKE_DL_LIBS})

# It lives in the user's process, which may have an older libstdc++ loaded, as conda's Python does.
# So it brings its own, and exports nothing but its entry points.
rafter_sources(sources injection)
add_library(rafter-inject MODULE ${sources})
target_link_libraries(rafter-inject PRIVATE rafter_cupti)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/injection/exports.map)
target_link_options(rafter-inject PRIVATE
    -static-libstdc++ LINKER:--version-script=${exports},-z,nodelete,--gc-sections)
set_target_properties(rafter-inject PROPERTIES LINK_DEPENDS ${exports})
add_dependencies(rafter-record rafter-inject)
install(TARGETS rafter-inject LIBRARY DESTINATION lib/rafter COMPONENT recorder)
