find_package(CLI11 REQUIRED)

file(GLOB commandSources CONFIGURE_DEPENDS flags/*.cpp flags/*.h commands/*.cpp commands/*.h)
add_library(icr_commands STATIC ${commandSources})
target_link_libraries(icr_commands PUBLIC icr_core PRIVATE CLI11::CLI11)
target_compile_definitions(icr_commands PUBLIC ICR_VERSION="${PROJECT_VERSION}")
target_precompile_headers(icr_commands PRIVATE
    <filesystem> <functional> <map> <memory> <span> <stop_token> <fmt/ranges.h> <tl/expected.hpp>)
icr_compile_by_folder(icr_commands)
# The argument parser is slow to compile, and seldom needs to be compiled again.
set_source_files_properties(flags/Flags.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The macros of windows.h must not reach other files.
set_source_files_properties(flags/StandardStreams.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")

file(GLOB cliSources CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_executable(icr ${cliSources})
target_link_libraries(icr PRIVATE icr_commands)
icr_compile_by_folder(icr)
icr_optimise_lightly(icr icr_commands)

if(ICR_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Charts Svg Widgets)
    file(GLOB studioSources CONFIGURE_DEPENDS studio/*.cpp studio/*.h)
    add_executable(icr-studio WIN32 ${studioSources})
    target_link_libraries(icr-studio PRIVATE icr_commands icr_ui)
    icr_compile_by_folder(icr-studio)
    icr_optimise_lightly(icr-studio)

    add_executable(icr-screenshots EXCLUDE_FROM_ALL screenshots/Main.cpp)
    target_link_libraries(icr-screenshots PRIVATE icr_ui)
endif()

if(ICR_PYTHON)
    add_subdirectory(python)
endif()
