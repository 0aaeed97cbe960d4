cmake_minimum_required(VERSION 3.25)
project(IcrStudio VERSION 0.3.0 LANGUAGES CXX
    DESCRIPTION "Find the cheapest action that changes the real outcome")

find_package(Qt6 6.4 QUIET COMPONENTS Widgets)
option(ICR_WINDOW "Build the window, which needs Qt" ${Qt6_FOUND})
include(CMakeDependentOption)
cmake_dependent_option(ICR_TESTS "Build the tests, which need Qt too" ON ICR_WINDOW OFF)
option(ICR_PYTHON "Build the Python package, which needs pybind11" OFF)
if(NOT ICR_WINDOW)
    message(STATUS "Building the library and the command line alone; the window needs Qt 6.4")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE)
    # Without this sloppiness ccache skips every file that uses a precompiled header.
    # Its depend mode saves preprocessing each file a second time.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1 ${CCACHE})
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Designated initialisers leave out the members whose defaults are wanted.
    add_compile_options(-Wall -Wextra -Wconversion -Wno-missing-field-initializers)
endif()
if(MSVC)
    add_compile_options(/utf-8 /bigobj)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports an overlap inside std::string's operator+ that cannot occur (GCC bug 105329).
    add_compile_options(-Wno-restrict)
endif()

if(ICR_TESTS)
    enable_testing()
endif()

include(cmake/UnityBuild.cmake)
add_subdirectory(core)
if(ICR_WINDOW)
    add_subdirectory(ui)
endif()
add_subdirectory(app)

if(ICR_TESTS)
    add_subdirectory(tests)
endif()

if(MINGW)
    include(cmake/Windows.cmake)
endif()
include(cmake/InstallPrograms.cmake)
include(cmake/InstallLibrary.cmake)
include(cmake/Packages.cmake)
