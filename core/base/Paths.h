#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace icr {

// All text is UTF-8, which a path's own narrow strings are not on every system.

inline std::string textOfPath(const std::filesystem::path& path)
{
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

inline std::filesystem::path pathOfText(std::string_view text)
{
    return std::u8string(text.begin(), text.end());
}

} // namespace icr
