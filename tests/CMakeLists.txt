find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

if(MINGW AND CMAKE_CROSSCOMPILING)
    set(wineDrive Z:)
endif()
set(testDefinitions ICR_SOURCE_DIR="${wineDrive}${PROJECT_SOURCE_DIR}"
    ICR_BINARY_DIR="${wineDrive}${PROJECT_BINARY_DIR}/bin")

file(GLOB supportSources CONFIGURE_DEPENDS support/*.cpp)
add_library(icr_test_support STATIC ${supportSources})
target_link_libraries(icr_test_support PUBLIC icr_core Qt6::Test)
target_compile_definitions(icr_test_support PRIVATE ${testDefinitions})
icr_compile_by_folder(icr_test_support)

# One program per layer keeps linking short. Each *Test.cpp in it is one ctest entry.
function(icr_add_tests target)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    if(NOT LINUX)
        list(FILTER sources EXCLUDE REGEX "ReplacementTest")
    endif()
    add_executable(${target} ${sources})
    set_target_properties(${target} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    # CMake 3.25 does not otherwise run moc again when a source file is added.
    file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp)
    target_link_libraries(${target} PRIVATE icr_test_support)
    icr_compile_by_folder(${target} advice base charts classifier data discover expression graph help jobs kernels
        lesson notebook search support)
    icr_optimise_lightly(${target})
    # In a unity build, GCC takes each source file for a header that others might include.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    target_precompile_headers(${target} PRIVATE <QTest> <fmt/ranges.h> <tl/expected.hpp> <span> <stop_token>)
    list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_test(NAME ${name} COMMAND ${target} ${name})
        set_tests_properties(${name} PROPERTIES
            LABELS ${target} TIMEOUT 900 ENVIRONMENT QT_QPA_PLATFORM=offscreen)
    endforeach()
endfunction()

icr_add_tests(core-tests core)
add_dependencies(core-tests icr)
find_package(hwy REQUIRED)
find_package(rapidcheck QUIET)
target_link_libraries(core-tests PRIVATE hwy::hwy rapidcheck)

# The portable twin of the calls of Linux, with the code that calls it.
set(files ${PROJECT_SOURCE_DIR}/core/io/files)
add_executable(portable-files-test portable/PortableFilesTest.cpp
               ${files}/Files.cpp ${files}/Replacement.cpp ${files}/SystemPortable.cpp)
set_target_properties(portable-files-test PROPERTIES
    AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_include_directories(portable-files-test PRIVATE ${PROJECT_SOURCE_DIR})
find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
target_link_libraries(portable-files-test PRIVATE fmt::fmt tl::expected Qt6::Test)
icr_optimise_lightly(portable-files-test)
add_test(NAME PortableFilesTest COMMAND portable-files-test)

find_package(Qt6 6.4 REQUIRED COMPONENTS Charts Svg Widgets)
icr_add_tests(ui-tests ui)
target_link_libraries(ui-tests PRIVATE icr_ui)
add_dependencies(ui-tests icr icr-studio)
target_precompile_headers(ui-tests PRIVATE <QApplication> <QMainWindow> <QSignalSpy>)

# Every preset has this target, so that it is linted. Only the fuzz preset can link it.
add_executable(icr-fuzz EXCLUDE_FROM_ALL fuzz/Main.cpp support/FuzzTargets.cpp)
set_target_properties(icr-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(icr-fuzz PRIVATE icr_core)
target_link_options(icr-fuzz PRIVATE -fsanitize=fuzzer)

# Each folder NAME of benchmarks is a program NAME-benchmarks, which is built only on request.
function(icr_add_benchmarks name)
    file(GLOB sources CONFIGURE_DEPENDS benchmarks/${name}/*.cpp)
    if(sources)
        add_executable(${name}-benchmarks EXCLUDE_FROM_ALL ${sources})
        set_target_properties(${name}-benchmarks PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
        target_link_libraries(${name}-benchmarks PRIVATE icr_test_support ${ARGN})
    endif()
endfunction()

icr_add_benchmarks(cancelling)
icr_add_benchmarks(canvas icr_ui)
icr_add_benchmarks(classifiers)
icr_add_benchmarks(fitting)
icr_add_benchmarks(models)
icr_add_benchmarks(window icr_ui)
find_package(benchmark QUIET)
find_library(pagmoLibrary pagmo)
if(benchmark_FOUND AND pagmoLibrary)
    icr_add_benchmarks(engine benchmark::benchmark_main ${pagmoLibrary} boost_serialization hwy)
endif()
