# The tests' own code compiles several times faster unoptimised. What they test stays optimised.
set(test_options -O0)
set(test_headers <QTest> <QTemporaryDir> ${RAFTER_STANDARD_HEADERS})

rafter_sources(sources support)
add_library(rafter_test_support STATIC ${sources})
find_package(SQLite3 REQUIRED)
target_link_libraries(rafter_test_support PUBLIC rafter_model Qt6::Test PRIVATE SQLite::SQLite3)
target_compile_options(rafter_test_support PRIVATE ${test_options})
target_precompile_headers(rafter_test_support PRIVATE ${test_headers})
set_property(SOURCE ${sources} PROPERTY COMPILE_DEFINITIONS
             RAFTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# <QTest> declares more where Qt Widgets is linked, so tests of ui/ share a header of their own.
file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
add_library(rafter_widget_test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp)
target_link_libraries(rafter_widget_test_headers PRIVATE Qt6::Test Qt6::Widgets)
target_compile_options(rafter_widget_test_headers PRIVATE ${test_options})
target_precompile_headers(rafter_widget_test_headers PRIVATE ${test_headers} <QApplication>)

# Makes a test program of every *Test.cpp under `folder`, linked to the libraries that follow.
# A test that an earlier call made stays as it is.
function(rafter_add_tests folder)
    file(GLOB_RECURSE tests CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*Test.cpp)
    foreach(source IN LISTS tests)
        get_filename_component(name ${source} NAME_WE)
        if(source IN_LIST made_tests)
            continue()
        endif()
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE rafter_test_support ${ARGN})
        target_compile_options(${name} PRIVATE ${test_options})
        set_target_properties(${name} PROPERTIES
            AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
        if(folder MATCHES "^ui")
            target_precompile_headers(${name} REUSE_FROM rafter_widget_test_headers)
        else()
            target_precompile_headers(${name} REUSE_FROM rafter_test_support)
        endif()
        if(folder STREQUAL "app")
            add_dependencies(${name} rafter)
        endif()
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES
            ENVIRONMENT QT_QPA_PLATFORM=offscreen LABELS ${folder} TIMEOUT 300)
    endforeach()
    set(made_tests ${made_tests} ${tests} PARENT_SCOPE)
endfunction()

rafter_add_tests(model)
list(TRANSFORM made_tests REPLACE ".*/(.*)\\.cpp" "\\1" OUTPUT_VARIABLE model_test_names)
add_custom_target(model_tests DEPENDS ${model_test_names})
rafter_add_tests(app)
rafter_add_tests(ui rafter_ui)
add_dependencies(ChartPanelTest rafter)

add_executable(WindowBench ui/window/WindowBench.cpp)
target_link_libraries(WindowBench PRIVATE rafter_ui)
target_compile_options(WindowBench PRIVATE ${test_options})
set_target_properties(WindowBench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# For docs/make-pictures. It lies beside the program, to find the samples as that does.
add_executable(ManualPictures EXCLUDE_FROM_ALL ui/window/ManualPictures.cpp)
target_link_libraries(ManualPictures PRIVATE rafter_ui rafter_test_support)
target_compile_options(ManualPictures PRIVATE ${test_options})
target_precompile_headers(ManualPictures REUSE_FROM rafter_widget_test_headers)

rafter_add_tests(gpu/workloads rafter_workload_reference)
if(TARGET rafter-workloads)
    add_test(NAME WorkloadsOnGpu COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gpu/workloads/check-on-gpu
                                         $<TARGET_FILE:rafter-workloads>)
    set_tests_properties(WorkloadsOnGpu PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu/workloads)
endif()

add_executable(fake-cuda-program gpu/recorder/FakeProgram.cpp gpu/recorder/FakeGpu.cpp)
add_executable(fake-gpu-recorder gpu/recorder/FakeRecorder.cpp)
foreach(fake fake-cuda-program fake-gpu-recorder)
    target_link_libraries(${fake} PRIVATE rafter_recorder)
    target_compile_options(${fake} PRIVATE ${test_options})
    set_target_properties(${fake} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endforeach()
rafter_add_tests(gpu/recorder rafter_cupti)
add_dependencies(RecorderTest fake-cuda-program)
add_dependencies(RemoteRecordingTest fake-cuda-program fake-gpu-recorder)
set_property(SOURCE gpu/recorder/RecorderTest.cpp gpu/recorder/RemoteRecordingTest.cpp
             PROPERTY COMPILE_DEFINITIONS
             FAKE_PROGRAM="${PROJECT_BINARY_DIR}/tests/bin/fake-cuda-program"
             FAKE_RECORDER="${PROJECT_BINARY_DIR}/tests/bin/fake-gpu-recorder")
if(TARGET rafter-inject)
    add_test(NAME RecorderOnGpu COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gpu/recorder/check-on-gpu
                                        $<TARGET_FILE:rafter-record>)
    set_tests_properties(RecorderOnGpu PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu/recorder)

    # The injected library knows the driver and CUPTI by these names.
    add_library(stand-in-driver SHARED gpu/injection/StandInDriver.cpp)
    set_target_properties(stand-in-driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
    add_library(cupti-stand-in SHARED gpu/injection/StandInCupti.cpp)
    add_executable(stand-in-program gpu/injection/StandInProgram.cpp)
    target_link_libraries(stand-in-program PRIVATE stand-in-driver cupti-stand-in ${CMAKE_DL_LIBS})
    target_link_options(stand-in-program PRIVATE LINKER:--no-as-needed)
    foreach(part stand-in-driver cupti-stand-in stand-in-program)
        target_include_directories(${part} PRIVATE ${PROJECT_SOURCE_DIR})
        target_include_directories(${part} SYSTEM PRIVATE
            ${RAFTER_CUDA_HEADERS} ${RAFTER_CUPTI_HEADERS})
        set_target_properties(${part} PROPERTIES CXX_VISIBILITY_PRESET default
            LIBRARY_OUTPUT_DIRECTORY stand-in RUNTIME_OUTPUT_DIRECTORY stand-in)
    endforeach()
    rafter_add_tests(gpu/injection rafter_recorder)
    add_dependencies(InjectionTest stand-in-program rafter-inject)
    set_property(SOURCE gpu/injection/InjectionTest.cpp PROPERTY COMPILE_DEFINITIONS
                 STAND_IN_PROGRAM="$<TARGET_FILE:stand-in-program>"
                 PARTS_FOLDER="$<TARGET_FILE_DIR:rafter-inject>")
endif()
