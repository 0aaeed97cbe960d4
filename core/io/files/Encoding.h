#pragma once

#include "core/base/Result.h"

#include <optional>

namespace icr {

struct DecodedText {
    /// UTF-8 without a byte-order mark, with \n line ends.
    std::string text;
    /// What it was converted from.
    std::string encoding;
};

/// Fails unless ICU knows an encoding of this name.
[[nodiscard]] Result<void> checkEncoding(const std::string& name);

/// Unless an encoding is named, valid UTF-8 is that, and uchardet names any other. Refuses bytes
/// that are not text.
[[nodiscard]] Result<DecodedText> decodeText(std::string_view bytes, std::string encoding = {});

/// Appends a Unicode code point as UTF-8.
void appendUtf8(std::string& text, char32_t character);

/// Removes the first code point from UTF-8 text that is not empty. If the text does not start with
/// one, removes a byte and returns nothing.
std::optional<char32_t> takeCodePoint(std::string_view& text);

} // namespace icr
