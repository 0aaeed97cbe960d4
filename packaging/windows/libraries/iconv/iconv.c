#include "iconv.h"

#include <errno.h>
#include <stdlib.h>
#include <unicode/ucnv.h>

struct Conversion {
    UConverter* from;
    UConverter* to;
};

iconv_t iconv_open(const char* to, const char* from)
{
    iconv_t conversion = malloc(sizeof *conversion);
    if (conversion == NULL) {
        return (iconv_t)-1;
    }
    UErrorCode status = U_ZERO_ERROR;
    conversion->from = ucnv_open(from, &status);
    conversion->to = ucnv_open(to, &status);
    ucnv_setToUCallBack(conversion->from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    if (U_FAILURE(status)) {
        iconv_close(conversion);
        errno = EINVAL;
        return (iconv_t)-1;
    }
    return conversion;
}

size_t iconv(iconv_t conversion, char** source, size_t* sourceLeft, char** target,
             size_t* targetLeft)
{
    const char* sourceEnd = *source + *sourceLeft;
    const char* targetEnd = *target + *targetLeft;
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convertEx(conversion->to, conversion->from, target, targetEnd, (const char**)source,
                   sourceEnd, NULL, NULL, NULL, NULL, 1, 1, &status);
    *sourceLeft = (size_t)(sourceEnd - *source);
    *targetLeft = (size_t)(targetEnd - *target);
    if (U_SUCCESS(status)) {
        return 0;
    }
    errno = status == U_BUFFER_OVERFLOW_ERROR  ? E2BIG
            : status == U_TRUNCATED_CHAR_FOUND ? EINVAL
                                               : EILSEQ;
    return (size_t)-1;
}

int iconv_close(iconv_t conversion)
{
    ucnv_close(conversion->from);
    ucnv_close(conversion->to);
    free(conversion);
    return 0;
}
