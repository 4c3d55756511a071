find_package(tl-expected REQUIRED)
find_package(ZLIB REQUIRED)
find_library(RAFTER_STATIC_ZLIB libz.a REQUIRED)

# Needs no shared library but libc and libstdc++, because the recorder links it too.
rafter_sources(sources base files profile)
add_library(rafter_profile STATIC ${sources})
target_include_directories(rafter_profile PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(rafter_profile SYSTEM PRIVATE ${ZLIB_INCLUDE_DIRS})
target_link_libraries(rafter_profile PUBLIC tl::expected PRIVATE ${RAFTER_STATIC_ZLIB})
target_precompile_headers(rafter_profile PRIVATE ${RAFTER_STANDARD_HEADERS})
# Demangle.cpp calls a function that only the static runtime holds. The shared one comes first, so
# that nothing else is taken from there. The injected module links the whole runtime statically, and
# so does a recorder built alone, for servers whose own is too old.
if(RAFTER_RECORDER_ONLY)
    target_link_options(rafter_profile INTERFACE -static-libstdc++)
else()
    target_link_libraries(rafter_profile INTERFACE
        "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-lstdc++;-lsupc++>")
endif()
target_compile_definitions(rafter_profile PRIVATE RAFTER_VERSION="${PROJECT_VERSION}")
if(RAFTER_RECORDER_ONLY)
    return()
endif()

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

if(RAFTER_FUZZ)
    rafter_sources(sources import)
else()
    rafter_sources(sources import analysis source export query)
endif()
add_library(rafter_model STATIC ${sources})
target_precompile_headers(rafter_model PRIVATE ${RAFTER_STANDARD_HEADERS} <fmt/core.h>)
target_link_libraries(rafter_model
    PUBLIC rafter_profile fmt::fmt Threads::Threads
    PRIVATE nlohmann_json::nlohmann_json SQLite::SQLite3 ${RAFTER_STATIC_ZLIB} PkgConfig::re2
            PkgConfig::zstd PkgConfig::icu)
