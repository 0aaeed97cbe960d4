# Compiles files into the library. They become arrays, since MSVC limits the length of a string literal.

# Appends the definition of a std::string_view with the file's bytes to the variable `definitions`.
function(icr_define_bytes name file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," bytes "${hex}")
    string(APPEND definitions "constexpr char ${name}Bytes[] = {\n${bytes}};\n"
           "constexpr std::string_view ${name}{${name}Bytes, sizeof ${name}Bytes};\n")
    set(definitions "${definitions}" PARENT_SCOPE)
endfunction()

# Writes a source file that defines icr::builtInProjects() and icr::publishedCsv().
function(icr_embed_datasets folder output)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*.icr)
    list(TRANSFORM files REPLACE "^.*/(.*)\\.icr$" "\\1" OUTPUT_VARIABLE names)
    list(SORT names)
    foreach(name IN LISTS names)
        string(MAKE_C_IDENTIFIER project${name} identifier)
        icr_define_bytes(${identifier} ${folder}/${name}.icr)
        string(APPEND entries "        {\"${name}\", ${identifier}},\n")
    endforeach()
    icr_define_bytes(published ${folder}/reference/published.csv)
    file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "core/io/project/BuiltInProjects.h"
#include "core/io/reports/StudyPublished.h"

@definitions@
std::span<const icr::BuiltInProject> icr::builtInProjects()
{
    static constexpr BuiltInProject projects[] = {
@entries@    };
    return projects;
}

std::string_view icr::publishedCsv()
{
    return published;
}
]])
endfunction()
