# Compiles each folder of a target as one unit, so that headers are read once for all its files.
# Private names must therefore differ within a folder. -DICR_UNITY=OFF compiles file by file.
option(ICR_UNITY "Compile each folder as one unit" ON)

function(icr_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${ICR_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()
