# Compiles each folder of a target, with its subfolders, as one unit, so that headers are read and
# templates instantiated once for all its files. Private names must therefore differ within a folder.
# The small folders that are named after the target share one unit.
option(ICR_UNITY "Compile each folder as one unit" ON)

function(icr_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE path)
        # The tests have one level more.
        string(REGEX REPLACE "^((core|ui)/)?([^/]+).*" "\\3" folder ${path})
        if(folder IN_LIST ARGN OR NOT folder MATCHES "^[a-z]+$")
            set(folder small)
        endif()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${ICR_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# For code that only calls Qt or the library: it compiles far sooner, and runs no slower.
function(icr_optimise_lightly)
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
    endforeach()
endfunction()
