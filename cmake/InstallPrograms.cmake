# The component "programs": both programs, their manuals, and what a desktop needs to show them.
include(GNUInstallDirs)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(documents ${CMAKE_INSTALL_DATAROOTDIR}/doc/icr-studio)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)

set(programs icr)
if(ICR_WINDOW)
    list(APPEND programs icr-studio)
endif()

install(TARGETS ${programs})
install(FILES README.md CHANGELOG.md LICENSE ${packaging}/copyright DESTINATION ${documents})
install(DIRECTORY docs DESTINATION ${documents})
install(FILES datasets/README.md DESTINATION ${documents}/datasets)

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    foreach(program IN LISTS programs)
        set(page ${PROJECT_BINARY_DIR}/man/${program}.1)
        add_custom_command(OUTPUT ${page}
            COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DVERSION=${PROJECT_VERSION}
                    -DTEMPLATE=${packaging}/man/${program}.1.in -DPAGE=${page}
                    -P ${CMAKE_CURRENT_LIST_DIR}/WriteManualPage.cmake
            DEPENDS ${program} ${packaging}/man/${program}.1.in
                    ${CMAKE_CURRENT_LIST_DIR}/WriteManualPage.cmake
            VERBATIM)
        list(APPEND manualPages ${page})
    endforeach()
    add_custom_target(manual-pages ALL DEPENDS ${manualPages})
    install(FILES ${manualPages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(ICR_WINDOW AND UNIX AND NOT APPLE)
    set(share ${CMAKE_INSTALL_DATAROOTDIR})
    install(FILES ${packaging}/linux/icr-studio.desktop DESTINATION ${share}/applications)
    install(FILES ${packaging}/linux/icr-studio.xml DESTINATION ${share}/mime/packages)
    install(FILES ${packaging}/linux/org.icr_studio.IcrStudio.metainfo.xml
            DESTINATION ${share}/metainfo)
    install(FILES resources/icons/icr-studio.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
endif()
