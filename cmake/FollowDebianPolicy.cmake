# CPack runs this on the staged files. Debian wants manual pages compressed, and has its own copy
# of the licence.
if(CPACK_GENERATOR STREQUAL "DEB")
    set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
    file(GLOB pages ${share}/man/man1/*.1)
    execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
    file(REMOVE ${share}/doc/icr-studio/LICENSE)
endif()
