# The component "library": core as a static library, its headers, and the CMake package Icr.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(packageFolder ${CMAKE_INSTALL_LIBDIR}/cmake/Icr)

# What is header-only is already compiled in, so a user of the library need not have it.
get_target_property(linked icr_core INTERFACE_LINK_LIBRARIES)
list(FILTER linked EXCLUDE REGEX "Boost::headers|Eigen3::|FastFloat::|nlohmann_json::")
set_target_properties(icr_core PROPERTIES
    EXPORT_NAME core
    INTERFACE_COMPILE_FEATURES cxx_std_20
    INTERFACE_INCLUDE_DIRECTORIES
        "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>;$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>"
    INTERFACE_LINK_LIBRARIES "${linked}")

install(TARGETS icr_core EXPORT IcrTargets COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${CMAKE_INSTALL_INCLUDEDIR}/icr)

install(CODE "set(source [[${PROJECT_SOURCE_DIR}]])
              set(destination ${CMAKE_INSTALL_INCLUDEDIR}/icr)" COMPONENT library)
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/InstallHeaders.cmake COMPONENT library)

install(EXPORT IcrTargets NAMESPACE Icr:: DESTINATION ${packageFolder} COMPONENT library)
write_basic_package_version_file(IcrConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/IcrConfig.cmake ${PROJECT_BINARY_DIR}/IcrConfigVersion.cmake
        DESTINATION ${packageFolder} COMPONENT library)

# A library built with sanitizers does not link into a plain program.
if(ICR_TESTS AND CMAKE_BUILD_TYPE STREQUAL "Release")
    add_test(NAME InstalledLibraryTest
        COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
                -DCOMPILER=${CMAKE_CXX_COMPILER} -DEXAMPLE=${PROJECT_SOURCE_DIR}/packaging/example
                -P ${CMAKE_CURRENT_LIST_DIR}/TestInstalledLibrary.cmake)
    add_test(NAME WithoutQtTest
        COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
                -DCOMPILER=${CMAKE_CXX_COMPILER} -DSOURCE=${PROJECT_SOURCE_DIR}
                -P ${CMAKE_CURRENT_LIST_DIR}/TestWithoutQt.cmake)
endif()

# Gives the example a compile command in this build too, which the lint needs.
add_executable(icr-example EXCLUDE_FROM_ALL packaging/example/Main.cpp)
target_link_libraries(icr-example PRIVATE icr_core)
