find_package(CLI11 REQUIRED)

rafter_sources(sources .)
add_executable(rafter ${sources})
target_link_libraries(rafter PRIVATE rafter_ui CLI11::CLI11)
target_compile_options(rafter PRIVATE $<$<CONFIG:Release>:-O1>)
install(TARGETS rafter DESTINATION bin)
add_dependencies(rafter rafter-record)
