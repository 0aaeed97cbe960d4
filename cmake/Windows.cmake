# What every program that MinGW builds needs: its manifest, icon and version, and mended defaults.
enable_language(C RC)
set(windows ${PROJECT_SOURCE_DIR}/packaging/windows)

set(drawing ${PROJECT_SOURCE_DIR}/resources/icons/icr-studio.svg)
set(icon ${PROJECT_BINARY_DIR}/icr-studio.ico)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${drawing})
foreach(size 16 24 32 48 64 256)
    list(APPEND pictures ${PROJECT_BINARY_DIR}/icon-${size}.png)
    execute_process(COMMAND rsvg-convert -w ${size} -o ${PROJECT_BINARY_DIR}/icon-${size}.png ${drawing}
        COMMAND_ERROR_IS_FATAL ANY)
endforeach()
execute_process(COMMAND icotool --create -o ${icon} ${pictures} COMMAND_ERROR_IS_FATAL ANY)
configure_file(${windows}/program.rc.in program.rc @ONLY)
set_source_files_properties(${PROJECT_BINARY_DIR}/program.rc
    PROPERTIES OBJECT_DEPENDS "${drawing};${windows}/program.manifest")

# The static libarchive and OpenSSL do not name what they need.
find_package(BZip2 REQUIRED)
find_package(LibLZMA REQUIRED)
target_link_libraries(icr_core PRIVATE BZip2::BZip2 LibLZMA::LibLZMA z bcrypt crypt32 ws2_32)
target_compile_definitions(icr_core PRIVATE LIBARCHIVE_STATIC)

add_library(icr_windows OBJECT ${PROJECT_BINARY_DIR}/program.rc ${windows}/thread-exit.c
    ${windows}/utf8-paths.c)
foreach(program icr icr-studio core-tests ui-tests)
    if(TARGET ${program})
        target_sources(${program} PRIVATE $<TARGET_OBJECTS:icr_windows>)
        target_link_options(${program} PRIVATE -Wl,--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
        # The limits on nesting in our readers assume the 8 MB that a stack has on Linux.
        target_link_options(${program} PRIVATE -Wl,--stack,8388608)
    endif()
endforeach()

foreach(program icr-studio ui-tests)
    if(TARGET ${program})
        qt_import_plugins(${program} INCLUDE Qt6::QOffscreenIntegrationPlugin EXCLUDE_BY_TYPE styles)
    endif()
endforeach()
