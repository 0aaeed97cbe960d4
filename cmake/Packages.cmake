# CPack's settings. Both packages hold the component "programs" alone.
set(ICR_PACKAGE_CONTACT "ICR Studio maintainers <maintainers@icr-studio.invalid>"
    CACHE STRING "Who answers for the packages, as Name <address>")

set(CPACK_PACKAGE_NAME icr-studio)
set(CPACK_PACKAGE_CONTACT ${ICR_PACKAGE_CONTACT})
set(CPACK_PACKAGE_DESCRIPTION
"ICR Studio computes Improvement-Focused Causal Recourse: advice for a person
whom a classifier rejects that acts on causes, so that they really improve
and do not merely game the classifier. It has a desktop application,
icr-studio, and a command line, icr.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
string(TOLOWER icr-studio-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} programs /)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_GENERATOR TGZ)

find_program(DPKG dpkg)
if(DPKG)
    list(APPEND CPACK_GENERATOR DEB)
    set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/FollowDebianPolicy.cmake)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
    set(CPACK_DEBIAN_PACKAGE_SECTION science)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # These are loaded at run time, where dpkg-shlibdeps cannot see them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, fonts-inter, qt6-qpa-plugins")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "hicolor-icon-theme, shared-mime-info")
endif()

include(CPack)
