#pragma once

#include <cstring>
#include <optional>
#include <string>

namespace icr {

inline constexpr std::string_view compoundFileMark = "\xd0\xcf\x11\xe0";

/// The little-endian number at this offset. Bytes past the end count as 0.
template <class Number>
Number numberAt(std::string_view bytes, std::size_t offset)
{
    Number number{};
    if (offset < bytes.size()) {
        std::memcpy(&number, bytes.data() + offset, std::min(sizeof number, bytes.size() - offset));
    }
    return number;
}

/// One stream of the container that .xls files come in, as Microsoft's [MS-CFB] defines it. None if
/// there is no stream of this name, or if it is damaged.
std::optional<std::string> compoundStream(std::string_view bytes, std::u16string_view name);

} // namespace icr
