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

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/InstalledHeaders.txt headers REGEX "^core/")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             ${CMAKE_CURRENT_LIST_DIR}/InstalledHeaders.txt)
function(icr_install_header file path)
    cmake_path(GET path PARENT_PATH folder)
    install(FILES ${file} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/icr/${folder} COMPONENT library)
endfunction()
icr_install_header(core/include/icr/icr.h icr.h)
foreach(line IN LISTS headers)
    string(REPLACE " " ";" formerPaths ${line})
    list(POP_FRONT formerPaths header)
    icr_install_header(${header} ${header})
    foreach(former IN LISTS formerPaths)
        set(forwarding ${PROJECT_BINARY_DIR}/forwarding/${former})
        file(CONFIGURE OUTPUT ${forwarding} CONTENT "#pragma once\n\n#include \"${header}\"\n")
        icr_install_header(${forwarding} ${former})
    endforeach()
endforeach()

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
    add_test(NAME ReleasedProgramsTest
        COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
                -DCOMPILER=${CMAKE_CXX_COMPILER} -DSOURCE=${PROJECT_SOURCE_DIR} -DRELEASE=a4e7dbe
                -P ${PROJECT_SOURCE_DIR}/tests/released/TestRelease.cmake)
    # The longest test goes first, so that the others run beside it.
    set_tests_properties(ReleasedProgramsTest PROPERTIES
        SKIP_REGULAR_EXPRESSION "Skipped: no history" COST 1000)
    add_test(NAME WithoutQtTest
        COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
                -DCOMPILER=${CMAKE_CXX_COMPILER} -DSOURCE=${PROJECT_SOURCE_DIR}
                -P ${CMAKE_CURRENT_LIST_DIR}/TestWithoutQt.cmake)
endif()

# Gives the example a compile command in this build too, which the lint needs.
add_executable(icr-example EXCLUDE_FROM_ALL packaging/example/Main.cpp)
target_link_libraries(icr-example PRIVATE icr_core)

# Likewise for the one program that is written against release 0.1's headers.
add_executable(icr-open-released EXCLUDE_FROM_ALL tests/released/OpenFiles.cpp)
target_link_libraries(icr-open-released PRIVATE icr_core)
target_include_directories(icr-open-released PRIVATE ${PROJECT_BINARY_DIR}/forwarding)
