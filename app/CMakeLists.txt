find_package(CLI11 REQUIRED)

file(GLOB cliSources CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_executable(icr ${cliSources})
target_link_libraries(icr PRIVATE icr_core CLI11::CLI11)
target_compile_definitions(icr PRIVATE ICR_VERSION="${PROJECT_VERSION}")
