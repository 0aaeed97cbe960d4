find_package(CLI11 REQUIRED)

file(GLOB flagSources CONFIGURE_DEPENDS flags/*.cpp flags/*.h)
add_library(icr_flags STATIC ${flagSources})
target_link_libraries(icr_flags PUBLIC icr_core PRIVATE CLI11::CLI11)
target_compile_definitions(icr_flags PRIVATE ICR_VERSION="${PROJECT_VERSION}")

file(GLOB cliSources CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_executable(icr ${cliSources})
target_link_libraries(icr PRIVATE icr_flags)

find_package(Qt6 6.4 REQUIRED COMPONENTS Charts Svg Widgets)
file(GLOB studioSources CONFIGURE_DEPENDS studio/*.cpp studio/*.h)
add_executable(icr-studio ${studioSources})
target_link_libraries(icr-studio PRIVATE icr_flags icr_ui)
target_compile_definitions(icr-studio PRIVATE ICR_VERSION="${PROJECT_VERSION}")

add_executable(icr-screenshots EXCLUDE_FROM_ALL screenshots/Main.cpp)
target_link_libraries(icr-screenshots PRIVATE icr_ui)
