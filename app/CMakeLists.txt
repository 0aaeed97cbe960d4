find_package(CLI11 REQUIRED)

file(GLOB flagSources CONFIGURE_DEPENDS flags/*.cpp flags/*.h)
add_library(icr_flags STATIC ${flagSources})
target_link_libraries(icr_flags PUBLIC icr_core PRIVATE CLI11::CLI11)
target_compile_definitions(icr_flags PUBLIC ICR_VERSION="${PROJECT_VERSION}")
target_precompile_headers(icr_flags PRIVATE
    <filesystem> <functional> <map> <memory> <span> <stop_token> <fmt/ranges.h> <tl/expected.hpp>)
icr_compile_by_folder(icr_flags)
# The argument parser is slow to compile, and seldom needs to be compiled again.
set_source_files_properties(flags/Flags.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The macros of windows.h must not reach other files.
set_source_files_properties(flags/StandardStreams.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")

file(GLOB cliSources CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_executable(icr ${cliSources})
target_link_libraries(icr PRIVATE icr_flags)
# A precompiled header serves only code that is compiled as it was.
target_compile_options(icr PRIVATE ${CMAKE_CXX_COMPILE_OPTIONS_PIC})
set_target_properties(icr PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_precompile_headers(icr REUSE_FROM icr_flags)
icr_compile_by_folder(icr)
icr_optimise_lightly(icr icr_flags)

if(ICR_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Charts Svg Widgets)
    file(GLOB studioSources CONFIGURE_DEPENDS studio/*.cpp studio/*.h)
    add_executable(icr-studio WIN32 ${studioSources})
    target_link_libraries(icr-studio PRIVATE icr_flags icr_ui)
    icr_compile_by_folder(icr-studio)
    icr_optimise_lightly(icr-studio)

    add_executable(icr-screenshots EXCLUDE_FROM_ALL screenshots/Main.cpp)
    target_link_libraries(icr-screenshots PRIVATE icr_ui)
endif()
