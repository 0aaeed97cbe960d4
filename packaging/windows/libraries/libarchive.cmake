# Its source has the settings for MinGW, which saves some hundred probes of the compiler.
file(CONFIGURE OUTPUT config.h CONTENT [[
#include "${SOURCE}/contrib/android/config/windows_host.h"
#define __LIBARCHIVE_CONFIG_H_INCLUDED 1
#undef WINVER
#undef _WIN32_WINNT
#undef NTDDI_VERSION
#define HAVE_BZLIB_H 1
#define HAVE_LIBLZMA 1
#define HAVE_LIBZ 1
#define HAVE_LZMA_H 1
#define HAVE_ZLIB_H 1
]])
file(GLOB sources ${SOURCE}/libarchive/*.c)
list(FILTER sources EXCLUDE REGEX "archive_(write|disk_acl|read_disk|read_extract)[a-z0-9_]*\\.c$")
add_library(archive STATIC ${sources})
target_compile_definitions(archive PRIVATE HAVE_CONFIG_H LIBARCHIVE_STATIC LZMA_API_STATIC)
target_include_directories(archive PRIVATE ${PROJECT_BINARY_DIR})
install(TARGETS archive)
install(FILES ${SOURCE}/libarchive/archive.h ${SOURCE}/libarchive/archive_entry.h TYPE INCLUDE)
