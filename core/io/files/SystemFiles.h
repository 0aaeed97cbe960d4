#pragma once

#include "core/base/Result.h"

#include <filesystem>
#include <system_error>

namespace icr::os {

// All that is asked of the operating system beyond standard C++. SystemLinux.cpp and
// SystemWindows.cpp have the full answers, and SystemPortable.cpp the nearest that the standard
// library has.

struct NewFile {
    /// `file_exists` if the name is taken. After any other error, no file is left.
    std::error_code error;
    /// Whether it has the owner, group, permissions and access list that were asked for.
    bool hasAccess = true;
};

/// With the access of another file, as far as this user may give it, unless that path is empty.
NewFile writeNewFile(const std::filesystem::path& path, std::string_view bytes,
                     const std::filesystem::path& accessOf);

enum class Writing { Anew, AtTheEnd };

/// Into a file, device or pipe that exists.
std::error_code writeInto(const std::filesystem::path& path, std::string_view bytes,
                          Writing writing);

/// Where the path names a descriptor that this program has open, as /dev/stdout does, that one is
/// used.
std::error_code checkWriteAccess(const std::filesystem::path& path);

/// In one step, in place of any file that has the new name.
std::error_code renameFile(const std::filesystem::path& from, const std::filesystem::path& to);

/// Why a file stream of this thread has just failed.
std::error_code lastStreamError();

/// Whether the link stands for an open descriptor of some program, and so must not be followed.
bool namesDescriptor(const std::filesystem::path& link);

/// Makes the names in the folder outlast a power cut.
void syncFolder(const std::filesystem::path& folder);

} // namespace icr::os
