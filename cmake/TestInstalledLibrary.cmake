# Installs the library into a scratch folder, then builds the example against it and runs it.
# Takes BUILD, GENERATOR, COMPILER and EXAMPLE.
set(scratch ${BUILD}/installed-library-test)
file(REMOVE_RECURSE ${scratch})

macro(run)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE
                    COMMAND_ERROR_IS_FATAL ANY)
endmacro()

run(${CMAKE_COMMAND} --install ${BUILD} --component library --prefix ${scratch}/prefix)
run(${CMAKE_COMMAND} -S ${EXAMPLE} -B ${scratch}/example -G ${GENERATOR}
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_PREFIX_PATH=${scratch}/prefix)
run(${CMAKE_COMMAND} --build ${scratch}/example)
run(${scratch}/example/example)
if(NOT output MATCHES "improves with chance (0\\.9|1\\.0)")
    message(FATAL_ERROR "The example's plan does not reach its target of 0.9")
endif()
file(REMOVE_RECURSE ${scratch})
