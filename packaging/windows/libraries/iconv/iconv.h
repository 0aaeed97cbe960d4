#pragma once

// As much of iconv as ReadStat uses. Debian has no iconv for MinGW, so ICU does the work.

#include <stddef.h>

typedef struct Conversion* iconv_t;

iconv_t iconv_open(const char* to, const char* from);
/// Each call converts a whole text, and keeps no state for the next.
size_t iconv(iconv_t conversion, char** source, size_t* sourceLeft, char** target,
             size_t* targetLeft);
int iconv_close(iconv_t conversion);
