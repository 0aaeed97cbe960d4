#pragma once

#include "core/base/Result.h"

#include <filesystem>
#include <functional>

// What reading and replacing files needs of a POSIX system.
namespace icr::posix {

class Descriptor {
public:
    explicit Descriptor(int number) : m_number(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }

    explicit operator bool() const { return m_number >= 0; }
    int number() const { return m_number; }
    /// Some file systems report a failed write only here.
    bool close();

private:
    int m_number;
};

/// In the system's words for `errno`.
tl::unexpected<Error> lastFailure();

bool writeAll(int descriptor, std::string_view bytes);

std::filesystem::path folderOf(const std::filesystem::path& path);

/// Makes the names in the path's folder outlast a power cut.
void syncFolderOf(const std::filesystem::path& path);

/// Offers `create` hidden names beside the path until one is free. It returns whether it worked,
/// and sets `errno`.
Result<std::filesystem::path>
createHidden(const std::filesystem::path& beside,
             const std::function<bool(const std::filesystem::path&)>& create);

bool isHiddenName(const std::filesystem::path& name);

/// Gives an open file the owner, group, permissions, access list and extended attributes of
/// another, as far as this user may. Returns whether it now has them all.
bool copyAccess(const std::filesystem::path& from, const Descriptor& to);

} // namespace icr::posix
