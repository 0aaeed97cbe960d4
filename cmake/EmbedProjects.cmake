# Writes a source file that defines icr::builtInProjects() from the project files in a folder.
function(icr_embed_projects folder output)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*.icr)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    list(TRANSFORM files REPLACE "^.*/(.*)\\.icr$" "\\1" OUTPUT_VARIABLE names)
    list(SORT names)
    set(entries)
    foreach(name IN LISTS names)
        file(READ ${folder}/${name}.icr hex HEX)
        string(LENGTH "${hex}" digits)
        string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
        string(APPEND entries "        {\"${name}\", {\"${escaped}\", ${digits} / 2}},\n")
    endforeach()
    file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "core/io/project/BuiltInProjects.h"

std::span<const icr::BuiltInProject> icr::builtInProjects()
{
    static constexpr BuiltInProject projects[] = {
@entries@    };
    return projects;
}
]])
endfunction()
