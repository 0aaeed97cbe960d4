# A user's project, as it would have been written for release 0.1. RELEASE holds that release's files.
cmake_minimum_required(VERSION 3.25)
project(IcrReleased LANGUAGES CXX)

find_package(CLI11 REQUIRED)
find_package(Icr 0.1 REQUIRED)

file(GLOB sources ${RELEASE}/app/cli/*.cpp ${RELEASE}/app/flags/*.cpp)
add_executable(icr ${sources})
target_include_directories(icr PRIVATE ${RELEASE})
target_compile_definitions(icr PRIVATE ICR_VERSION="0.1.0")
target_link_libraries(icr PRIVATE Icr::core CLI11::CLI11)
# fmt 11 moved join, which that command line uses, to fmt/ranges.h.
target_precompile_headers(icr PRIVATE <filesystem> <functional> <memory> <vector> <fmt/ranges.h>)

add_executable(open-files OpenFiles.cpp ${RELEASE}/AllHeaders.cpp)
target_link_libraries(open-files PRIVATE Icr::core)

add_subdirectory(${RELEASE}/packaging/example example)
