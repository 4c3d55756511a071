cmake_minimum_required(VERSION 3.25)
project(Rafter VERSION 0.2.0 DESCRIPTION "Find what to fix first in a GPU program" LANGUAGES C CXX)

option(RAFTER_CUDA "Build the recorder's CUPTI library and the workloads if CUDA is found" ON)
option(RAFTER_FUZZ "Build only the readers and their libFuzzer targets; needs Clang" OFF)
option(RAFTER_RECORDER_ONLY "Build only the recorder, which needs no Qt" OFF)
set(RAFTER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(CTest)
include(GNUInstallDirs)
include(cmake/Compiler.cmake)

find_package(Threads REQUIRED)

if(RAFTER_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
    add_subdirectory(model)
    add_subdirectory(tests/fuzz)
    return()
endif()

add_subdirectory(model)
add_subdirectory(gpu)
if(RAFTER_RECORDER_ONLY)
    return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg PrintSupport Test)

add_subdirectory(resources)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
