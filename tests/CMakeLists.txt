find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

set(testDefinitions ICR_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ICR_BINARY_DIR="${PROJECT_BINARY_DIR}/bin")

file(GLOB supportSources CONFIGURE_DEPENDS support/*.cpp)
add_library(icr_test_support STATIC ${supportSources})
target_link_libraries(icr_test_support PUBLIC icr_core Qt6::Test)
target_compile_definitions(icr_test_support PRIVATE ${testDefinitions})

# One program per layer keeps linking short. Each *Test.cpp in it is one ctest entry.
function(icr_add_tests target)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    add_executable(${target} ${sources})
    set_target_properties(${target} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    # CMake 3.25 does not otherwise run moc again when a source file is added.
    file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp)
    target_link_libraries(${target} PRIVATE icr_test_support)
    target_precompile_headers(${target} PRIVATE <QTest> <fmt/format.h> <tl/expected.hpp> <span> <stop_token>)
    list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_test(NAME ${name} COMMAND ${target} ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT QT_QPA_PLATFORM=offscreen)
    endforeach()
endfunction()

icr_add_tests(core-tests core)

find_package(Qt6 6.4 REQUIRED COMPONENTS Charts Svg Widgets)
icr_add_tests(ui-tests ui)
target_link_libraries(ui-tests PRIVATE icr_ui)
target_precompile_headers(ui-tests PRIVATE <QApplication> <QMainWindow> <QSignalSpy>)
