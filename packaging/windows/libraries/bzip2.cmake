set(sources blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c)
list(TRANSFORM sources PREPEND ${SOURCE}/)
add_library(bz2 STATIC ${sources})
install(TARGETS bz2)

# On Windows the header would declare pointers, to be filled from a DLL.
file(READ ${SOURCE}/bzlib.h header)
file(WRITE ${PROJECT_BINARY_DIR}/bzlib.h "#define BZ_EXPORT\n${header}")
install(FILES ${PROJECT_BINARY_DIR}/bzlib.h TYPE INCLUDE)
