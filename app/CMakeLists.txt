find_package(CLI11 REQUIRED)

file(GLOB flagSources CONFIGURE_DEPENDS flags/*.cpp flags/*.h)
add_library(icr_flags STATIC ${flagSources})
target_link_libraries(icr_flags PUBLIC icr_core PRIVATE CLI11::CLI11)
target_compile_definitions(icr_flags PRIVATE ICR_VERSION="${PROJECT_VERSION}")

file(GLOB cliSources CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_executable(icr ${cliSources})
target_link_libraries(icr PRIVATE icr_flags)
