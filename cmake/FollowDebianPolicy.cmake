# CPack runs this on the staged files. Debian wants manual pages compressed and a changelog, and
# has its own copy of the licence.
if(CPACK_GENERATOR STREQUAL "DEB")
    set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
    file(GLOB pages ${share}/man/man1/*.1)
    set(changelog ${share}/doc/icr-studio/changelog)
    string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
    file(WRITE ${changelog} "icr-studio (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
        "  * Version ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")
    execute_process(COMMAND gzip -9n ${pages} ${changelog} COMMAND_ERROR_IS_FATAL ANY)
    file(REMOVE ${share}/doc/icr-studio/LICENSE)
endif()
