# ICU's own build needs a second, native build of itself. Debian's icupkg and genccode do that job.
set(icu ${SOURCE}/source)
set(whole ${icu}/data/in/icudt72l.dat)

# We read encodings and English dates, so other languages, sorting and word breaks go: 24 of 31 MB.
execute_process(COMMAND /usr/sbin/icupkg --list ${whole} OUTPUT_VARIABLE items COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" unused "${items}")
list(FILTER unused INCLUDE REGEX "^(brkitr|coll|rbnf|translit)/|(^|/)[a-z][a-z][a-z]?(_.*)?\\.res$")
list(FILTER unused EXCLUDE REGEX "(^|/)(en|en_US|res_index)\\.res$")
list(JOIN unused "\n" unused)
file(CONFIGURE OUTPUT unused.txt CONTENT "${unused}\n")
add_custom_command(OUTPUT icudt72l_dat.S DEPENDS unused.txt
    COMMAND /usr/sbin/icupkg --ignore-deps --remove unused.txt ${whole} icudt72l.dat
    COMMAND /usr/sbin/genccode --assembly gcc-mingw64 --entrypoint icudt72 icudt72l.dat)

# These change the layout of classes, so they go where the library's users read them too.
file(READ ${icu}/common/unicode/uconfig.h settings)
file(CONFIGURE OUTPUT unicode/uconfig.h @ONLY CONTENT [[
#define U_STATIC_IMPLEMENTATION
#define UCONFIG_NO_BREAK_ITERATION 1
#define UCONFIG_NO_COLLATION 1
#define UCONFIG_NO_FILE_IO 1
#define UCONFIG_NO_TRANSLITERATION 1
@settings@]])
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-include;${PROJECT_BINARY_DIR}/unicode/uconfig.h>")
include_directories(${icu}/common ${icu}/i18n)
file(GLOB common ${icu}/common/*.cpp)
file(GLOB i18n ${icu}/i18n/*.cpp)
add_library(icuuc STATIC ${common} icudt72l_dat.S)
add_library(icuin STATIC ${i18n})
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION)
target_compile_definitions(icuin PRIVATE U_I18N_IMPLEMENTATION)
install(TARGETS icuuc icuin)
install(DIRECTORY ${icu}/common/unicode ${icu}/i18n/unicode TYPE INCLUDE PATTERN uconfig.h EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/unicode TYPE INCLUDE)
