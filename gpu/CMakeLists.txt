find_package(CLI11 REQUIRED)
add_library(rafter_arguments STATIC arguments/SortedArguments.cpp)
target_link_libraries(rafter_arguments PUBLIC rafter_profile PRIVATE CLI11::CLI11)

add_subdirectory(workloads)
add_subdirectory(recorder)
