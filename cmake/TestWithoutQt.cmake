# Configures the project where Qt cannot be found, and checks that nothing needed for the library
# and the command line would use it. Takes BUILD, GENERATOR, COMPILER and SOURCE.
set(scratch ${BUILD}/without-qt-test)
file(REMOVE_RECURSE ${scratch})
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_COMMAND} -S ${SOURCE} -B ${scratch}
    -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)
file(READ ${scratch}/compile_commands.json commands)
if(NOT commands MATCHES "icr_core\\.dir" OR NOT commands MATCHES "icr\\.dir" OR commands MATCHES "-DQT_")
    message(FATAL_ERROR "Without Qt, the library and the command line must be built, and nothing else")
endif()
file(REMOVE_RECURSE ${scratch})
