#pragma once

#include "core/base/Result.h"

#include <filesystem>
#include <functional>
#include <span>
#include <system_error>

namespace icr {

/// A finished file beside the one whose place it is to take.
struct Replacement {
    std::filesystem::path fresh;
    std::filesystem::path target;
    /// False if only the old file itself can have its owner and access.
    bool hasAccessOfTarget = true;
};

/// Puts the fresh files in their places. Whenever the program is killed, the targets read as all
/// old or as all new. On a file system without links, some may then be missing, but the rest are
/// still of one set. An error starts with a target.
[[nodiscard]] Result<void> replaceTogether(std::span<const Replacement> files);

/// Whether this is a link that a kill during `replaceTogether` left in a file's place.
bool isLeftoverLink(const std::filesystem::path& path);

/// Offers `create` hidden names beside the path until one is free.
Result<std::filesystem::path>
createHidden(const std::filesystem::path& beside,
             const std::function<std::error_code(const std::filesystem::path&)>& create);

} // namespace icr
