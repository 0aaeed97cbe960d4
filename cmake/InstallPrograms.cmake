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

# Each page is written as it is installed, from the help of the program that was just installed.
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    foreach(program IN LISTS programs)
        set(page ${PROJECT_BINARY_DIR}/man/${program}.1)
        install(CODE "set(PROGRAM [[$<TARGET_FILE:${program}>]])
                      set(VERSION ${PROJECT_VERSION})
                      set(TEMPLATE [[${packaging}/man/${program}.1.in]])
                      set(PAGE [[${page}]])
                      set(COMMANDS)")
        install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/WriteManualPage.cmake)
        install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    endforeach()
endif()

if(ICR_WINDOW AND UNIX AND NOT APPLE)
    set(share ${CMAKE_INSTALL_DATAROOTDIR})
    install(FILES ${packaging}/linux/icr-studio.desktop DESTINATION ${share}/applications)
    install(FILES ${packaging}/linux/icr-studio.xml DESTINATION ${share}/mime/packages)
    install(FILES ${packaging}/linux/org.icr_studio.IcrStudio.metainfo.xml
            DESTINATION ${share}/metainfo)
    install(FILES resources/icons/icr-studio.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
endif()
