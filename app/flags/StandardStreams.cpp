#include "app/flags/StandardStreams.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <string>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace icr::cli {

#ifdef _WIN32

namespace {

HANDLE handleOf(std::FILE* stream)
{
    return GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/// As UTF-16, so that the console's code page neither matters nor has to change.
bool writeToConsole(HANDLE console, std::string_view text)
{
    std::wstring wide(text.size(), L'\0');
    const auto size = static_cast<int>(text.size());
    const int length = MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size);
    DWORD written = 0;
    return WriteConsoleW(console, wide.data(), static_cast<DWORD>(length), &written, nullptr) != 0;
}

/// The window's program has no console. It borrows that of its caller for no longer than it must,
/// since closing a console ends all its programs.
void writeToCallersConsole(std::string_view text)
{
    if (AttachConsole(ATTACH_PARENT_PROCESS)) {
        const HANDLE console = CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE,
                                           FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr);
        writeToConsole(console, text);
        CloseHandle(console);
        FreeConsole();
    }
}

} // namespace

bool isTerminal(std::FILE* stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode) != 0;
}

bool writeText(std::FILE* stream, std::string_view text)
{
    if (isTerminal(stream)) {
        return writeToConsole(handleOf(stream), text);
    }
    if (_fileno(stream) < 0 || _get_osfhandle(_fileno(stream)) < 0) {
        writeToCallersConsole(text);
        return true;
    }
    _setmode(_fileno(stream), _O_BINARY);
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
           std::fflush(stream) == 0;
}

#else

bool isTerminal(std::FILE* stream)
{
    return ::isatty(::fileno(stream)) != 0;
}

bool writeText(std::FILE* stream, std::string_view text)
{
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
           std::fflush(stream) == 0;
}

#endif

} // namespace icr::cli
