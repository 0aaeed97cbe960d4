// GCC 12.2 gives a std::filesystem::path as UTF-8, but reads one from a narrow string as Latin-1.
// The linker puts this in place of the function that does so, codecvt<wchar_t, char>::do_in.

#include <windows.h>

enum Conversion { Done, Partial, Failed };

enum Conversion __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* facet, int* state, const char* from, const char* fromEnd, const char** fromNext,
    wchar_t* to, wchar_t* toEnd, wchar_t** toNext)
{
    (void)facet;
    (void)state;
    const int length =
        MultiByteToWideChar(CP_UTF8, 0, from, (int)(fromEnd - from), to, (int)(toEnd - to));
    *fromNext = length > 0 ? fromEnd : from;
    *toNext = to + length;
    return *fromNext == fromEnd ? Done : Failed;
}
