# Takes a release's command line, headers, projects and lessons from git history, and checks that
# they all work with the library as it is installed today.
# Takes BUILD, GENERATOR, COMPILER, SOURCE and RELEASE.
execute_process(COMMAND git -c safe.directory=* -C ${SOURCE} rev-parse --is-shallow-repository
                OUTPUT_VARIABLE shallow ERROR_QUIET)
execute_process(COMMAND git -c safe.directory=* -C ${SOURCE} cat-file -e ${RELEASE}
                RESULT_VARIABLE absent ERROR_QUIET)
if(absent AND (NOT EXISTS ${SOURCE}/.git OR shallow MATCHES "true"))
    message("Skipped: no history that reaches release ${RELEASE}")
    return()
endif()

set(scratch ${BUILD}/released-test)
set(release ${scratch}/release)
file(REMOVE_RECURSE ${scratch})
file(MAKE_DIRECTORY ${release})

macro(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${release} OUTPUT_VARIABLE output
                    ERROR_VARIABLE messages RESULT_VARIABLE failed)
    if(failed)
        message(FATAL_ERROR "${ARGN}\n${output}\n${messages}")
    endif()
endmacro()

# Not its core, or its own headers would be found in place of the installed ones.
set(git git -c safe.directory=* -C ${SOURCE})
run(${git} archive -o ${scratch}/release.tar ${RELEASE}
    app/cli app/flags datasets packaging/example resources/lessons tests/data/version1)
run(${CMAKE_COMMAND} -E tar xf ${scratch}/release.tar)
run(${git} ls-tree -r --name-only ${RELEASE} core)
string(REGEX MATCHALL "[^\n]+\\.h\n" headers "${output}")
list(TRANSFORM headers REPLACE "(.*)\n" "#include \"\\1\"\n")
file(WRITE ${release}/AllHeaders.cpp ${headers})

run(${CMAKE_COMMAND} --install ${BUILD} --component library --prefix ${scratch}/prefix)
run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B ${scratch}/build -G ${GENERATOR}
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_PREFIX_PATH=${scratch}/prefix -DRELEASE=${release})
run(${CMAKE_COMMAND} --build ${scratch}/build --parallel 2)
run(${scratch}/build/example/example)

file(GLOB files ${release}/datasets/*.icr ${release}/tests/data/version1/*.icr
     ${release}/resources/lessons/*.lesson)
list(LENGTH files count)
run(${scratch}/build/open-files ${files})
if(count LESS 19 OR NOT output STREQUAL "${count} opened\n")
    message(FATAL_ERROR "Of ${count} projects and lessons: ${output}")
endif()

function(split_lines text variable)
    string(REGEX REPLACE "[][;\\]" "_" text "${text}")
    string(REPLACE "\n" ";" text "${text}")
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# On the same library, both command lines must take the same flags and print the same. A line may
# have gained columns at its end, or filled in those that are newer than the release.
foreach(line
        "list"
        "sample 7var-covid --rows 5"
        "graph datasets/sources/wcgs.edges.csv --to dagitty"
        "fit --data datasets/sources/wcgs.csv --graph datasets/sources/wcgs.edges.csv --outcome chd69 --favourable 0"
        "check datasets/cleveland.icr"
        "recourse tests/data/version1/typed.icr --limit 3 --front --bound"
        "recourse datasets/german-credit.icr --limit 3 --refits 40 --cautious"
        "whatif datasets/wcgs.icr --limit 2 --refits 0 --set chol0=180"
        "study datasets/5var-skill.icr --runs 2 --individuals 4 --rounds 1 --folder study")
    separate_arguments(arguments UNIX_COMMAND "${line}")
    run(${BUILD}/bin/icr ${arguments})
    set(today "${output}")
    run(${scratch}/build/icr ${arguments})
    split_lines("${output}" released)
    split_lines("${today}" current)
    list(GET released 0 header)
    string(REGEX REPLACE ",doubts,.*" "" header "${header}")
    string(REGEX REPLACE "[^,]+" "[^,]*" releasedCells "${header}")
    foreach(old new IN ZIP_LISTS released current)
        if(output MATCHES ",doubts," AND old MATCHES "^${releasedCells}")
            set(old "${CMAKE_MATCH_0}")
        endif()
        string(FIND "${new}," "${old}," place)
        if(output STREQUAL "" OR NOT place EQUAL 0)
            message(FATAL_ERROR "icr ${line}\nThe release printed\n${output}\nand today's\n${today}")
        endif()
    endforeach()
endforeach()
file(REMOVE_RECURSE ${scratch})
