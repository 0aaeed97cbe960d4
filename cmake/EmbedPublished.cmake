# Writes a source file that defines icr::publishedCsv() from a text file.
function(icr_embed_published file output)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "core/io/reports/StudyPublished.h"

std::string_view icr::publishedCsv()
{
    return R"csv(@text@)csv";
}
]])
endfunction()
