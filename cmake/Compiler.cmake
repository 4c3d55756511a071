set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# The build tree has the layout of an installation, so programs find their parts the same way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/rafter)

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wno-missing-field-initializers>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 sees impossible overlaps inside std::string (GCC bug 105329).
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC takes a source that a folder's unit includes for a header, and plain -Wshadow would
    # hold one source's variables against the file-local names of another.
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage;-Wshadow=local>")
endif()

if(RAFTER_SANITIZE)
    set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -D_GLIBCXX_ASSERTIONS")
    add_compile_options(-fsanitize=${RAFTER_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${RAFTER_SANITIZE})
endif()

# What nearly every unit includes, for precompiling.
set(RAFTER_STANDARD_HEADERS <algorithm> <cmath> <filesystem> <functional> <map> <memory> <optional>
    <set> <span> <stop_token> <unordered_map> <variant> <vector> <tl/expected.hpp>)

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
    set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

find_program(MOLD mold)
if(MOLD)
    add_link_options("$<$<LINK_LANGUAGE:CXX>:-fuse-ld=mold>")
endif()
add_link_options("$<$<LINK_LANGUAGE:CXX>:-Wl,--as-needed>")

# Sets `variable` to what compiles the sources under the given folders: one unit for each folder,
# since most of a small file's time goes into its headers. File-local names must therefore differ
# within a folder. CMake's own unity files hold absolute paths, which ccache cannot share between
# checkouts.
function(rafter_sources variable)
    list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE roots)
    list(TRANSFORM roots APPEND /*.cpp OUTPUT_VARIABLE source_patterns)
    list(TRANSFORM roots APPEND /*.h OUTPUT_VARIABLE header_patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${source_patterns})
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${header_patterns})
    set(units)
    foreach(source IN LISTS sources)
        cmake_path(NORMAL_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        string(MAKE_C_IDENTIFIER ${folder} name)
        set(unit ${PROJECT_BINARY_DIR}/units/${name}.cpp)
        list(APPEND units ${unit})
        string(APPEND text_of_${unit} "#include \"${source}\"\n")
    endforeach()
    list(REMOVE_DUPLICATES units)
    foreach(unit IN LISTS units)
        file(CONFIGURE OUTPUT ${unit} CONTENT "${text_of_${unit}}")
    endforeach()
    set(${variable} ${units} ${headers} PARENT_SCOPE)
endfunction()
