# One static library: the DOT reader, and the dot layout built in where Graphviz loads a plugin.
set(lib ${SOURCE}/lib)
set(folders cdt cgraph common dotgen gvc label pack pathplan xdot)
list(TRANSFORM folders PREPEND ${lib}/)
list(TRANSFORM folders APPEND /*.c OUTPUT_VARIABLE patterns)
file(GLOB sources ${patterns} ${SOURCE}/plugin/dot_layout/*.c)
list(FILTER sources EXCLUDE REGEX
    "/(main.?|nrtmain|ptest|tester|cmpnd|gvbuffstderr|strn?casecmp|(dia|hpgl|mif|mp|pic|vtx)gen)\\.c$")

# Usage: generate(FILE COMMAND), where the shell command prints the file.
function(generate file command)
    execute_process(COMMAND sh -c "${command}" WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
        OUTPUT_FILE ${PROJECT_BINARY_DIR}/${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()
generate(grammar.c "bison -Wnone -d -o yy.c ${lib}/cgraph/grammar.y && sed 's/yy\\.h/grammar.h/; s/yy/aag/g' yy.c")
generate(grammar.h "sed s/yy/aag/g yy.h")
generate(scan.c "flex -i -t ${lib}/cgraph/scan.l | sed s/yy/aag/g")
generate(htmlparse.c "bison -Wnone -d -o yy.c ${lib}/common/htmlparse.y && sed 's/yy\\.h/htmlparse.h/; s/yy/html/g' yy.c")
generate(htmlparse.h "sed s/yy/html/g yy.h")
generate(colortbl.h "LC_ALL=C sort ${lib}/common/color_names | awk -f ${SOURCE}/awk/colortbl.awk")
# We lay out no text, so the table of fonts has a single row.
file(CONFIGURE OUTPUT ps_font_equiv.h CONTENT [[{"Times-Roman", "times"},]])
# MinGW has no regex.h. Graphviz needs it only to measure a picture in a node, and ours have none.
file(CONFIGURE OUTPUT regex.h CONTENT [[
typedef int regex_t;
typedef struct { int rm_so, rm_eo; } regmatch_t;
#define regcomp(...) 1
#define regexec(...) 1
]])
file(CONFIGURE OUTPUT builddate.h CONTENT [[#define BUILDDATE "0"]])
file(CONFIGURE OUTPUT config.h CONTENT [[
#define DEFAULT_DPI 96
#define HAVE_INTPTR_T
#define HAVE_STRCASECMP
#define HAVE_STRINGS_H
#define HAVE_STRNCASECMP
#define HAVE_UNISTD_H
#define HAVE_VSNPRINTF
#define PACKAGE_VERSION "2.42"
]])
file(CONFIGURE OUTPUT context.c CONTENT [[
#include "gvc.h"
extern gvplugin_library_t gvplugin_dot_layout_LTX_library;
GVC_t* gvContext(void)
{
    static const lt_symlist_t plugins[] = {
        {"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library}, {0, 0}};
    return gvContextPlugins(plugins, 0);
}
]])
set_source_files_properties(${lib}/gvc/gvc.c PROPERTIES COMPILE_DEFINITIONS gvContext=gvContextWithoutPlugins)

add_library(gvc STATIC ${sources} context.c grammar.c htmlparse.c scan.c)
target_include_directories(gvc PRIVATE ${PROJECT_BINARY_DIR} ${SOURCE} ${folders} ${lib}/fdpgen)
install(TARGETS gvc)
install(DIRECTORY ${lib}/cdt/ ${lib}/cgraph/ ${lib}/common/ ${lib}/gvc/ ${lib}/pathplan/
    DESTINATION include/graphviz FILES_MATCHING
    REGEX "/(cdt|cgraph|arith|color|geom|pathgeom|textspan|types|usershape|gv[a-z_]*)\\.h$")
foreach(name libcgraph libgvc)
    file(CONFIGURE OUTPUT ${name}.pc CONTENT [[
Name: ${name}
Description: Graphviz
Version: 2.42
Cflags: -I${CMAKE_INSTALL_PREFIX}/include/graphviz
Libs: -L${CMAKE_INSTALL_PREFIX}/lib -lgvc
]])
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endforeach()
