#ifdef _WIN32

#include "core/io/files/SystemFiles.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <functional>
#include <thread>
#include <vector>

#include <windows.h>

namespace icr::os {
namespace {

namespace fs = std::filesystem;

constexpr DWORD shareWithAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

class HeldOpen : public std::error_category {
public:
    const char* name() const noexcept override { return "held open"; }
    std::string message(int /*code*/) const override
    {
        return "another program has it open; close it there and try again";
    }
};

/// In the words of the other systems, where they have some.
std::error_code errorOf(DWORD code)
{
    static const HeldOpen heldOpen;
    const auto number = static_cast<int>(code);
    if (code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION) {
        return {number, heldOpen};
    }
    const std::error_condition usual = std::system_category().default_error_condition(number);
    return {usual.value(), usual.category()};
}

std::error_code lastError()
{
    return errorOf(GetLastError());
}

/// Virus scanners, indexers and sync clients open a file for a moment after each write.
std::error_code withPatience(const std::function<std::error_code()>& attempt)
{
    constexpr int attempts = 20;
    std::error_code error = attempt();
    for (int made = 1; made < attempts && error == errorOf(ERROR_SHARING_VIOLATION); ++made) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        error = attempt();
    }
    return error;
}

std::error_code tryToOpen(const fs::path& path, DWORD access, DWORD sharing)
{
    const HANDLE file =
        CreateFileW(path.c_str(), access, sharing, nullptr, OPEN_EXISTING, 0, nullptr);
    return file != INVALID_HANDLE_VALUE && CloseHandle(file) ? std::error_code() : lastError();
}

bool writeAll(HANDLE file, std::string_view bytes)
{
    constexpr std::size_t largestWrite = 1 << 24;
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
        const auto size = static_cast<DWORD>(std::min(bytes.size(), largestWrite));
        if (!WriteFile(file, bytes.data(), size, &count, nullptr)) {
            return false;
        }
    }
    return true;
}

std::error_code writeAndClose(HANDLE file, std::string_view bytes, bool sync)
{
    const std::error_code error = writeAll(file, bytes) && (!sync || FlushFileBuffers(file))
                                      ? std::error_code()
                                      : lastError();
    return !CloseHandle(file) && !error ? lastError() : error;
}

/// A security descriptor with the file's access list. Empty on a drive that keeps none.
std::vector<char> accessListOf(const fs::path& path)
{
    DWORD size = 0;
    GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> list(size);
    if (!GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, list.data(), size, &size)) {
        list.clear();
    }
    return list;
}

} // namespace

NewFile writeNewFile(const fs::path& path, std::string_view bytes, const fs::path& accessOf)
{
    std::vector<char> list = accessOf.empty() ? std::vector<char>() : accessListOf(accessOf);
    SECURITY_ATTRIBUTES access{sizeof access, list.empty() ? nullptr : list.data(), FALSE};
    const HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, 0, &access, CREATE_NEW,
                                    FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return {lastError()};
    }
    const std::error_code error = writeAndClose(file, bytes, true);
    if (error) {
        DeleteFileW(path.c_str());
    }
    return {error};
}

std::error_code writeInto(const fs::path& path, std::string_view bytes, Writing writing)
{
    const bool anew = writing == Writing::Anew;
    const HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, shareWithAll, nullptr,
                                    anew ? TRUNCATE_EXISTING : OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return lastError();
    }
    if (GetFileType(file) == FILE_TYPE_DISK) {
        SetFilePointerEx(file, {}, nullptr, FILE_END);
    }
    return writeAndClose(file, bytes, anew);
}

std::error_code checkWriteAccess(const fs::path& path)
{
    return withPatience([&] { return tryToOpen(path, GENERIC_WRITE, shareWithAll); });
}

std::error_code renameFile(const fs::path& from, const fs::path& to)
{
    return withPatience([&] {
        if (MoveFileExW(from.c_str(), to.c_str(),
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
            return std::error_code();
        }
        // Of a target that is open, Windows says only that access is denied.
        const std::error_code error = lastError();
        const std::error_code cause = tryToOpen(to, GENERIC_READ, 0);
        return cause == errorOf(ERROR_SHARING_VIOLATION) ? cause : error;
    });
}

std::error_code lastStreamError()
{
    return errorOf(_doserrno);
}

bool namesDescriptor(const fs::path& /*link*/)
{
    return false;
}

/// Each rename has been written through already.
void syncFolder(const fs::path& /*folder*/) {}

} // namespace icr::os

#endif
