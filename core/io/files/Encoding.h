#pragma once

#include "core/base/Result.h"

#include <optional>

namespace icr {

enum class Encoding { Utf8, Utf16LittleEndian, Utf16BigEndian, Windows1252 };

std::string_view encodingName(Encoding encoding);

struct DecodedText {
    /// UTF-8 without a byte-order mark, with \n line ends.
    std::string text;
    Encoding encoding = Encoding::Utf8;
};

/// Detects the encoding unless one is given. Refuses files that are not text.
[[nodiscard]] Result<DecodedText> decodeText(std::string_view bytes,
                                             std::optional<Encoding> encoding = {});

/// Appends a Unicode code point as UTF-8.
void appendUtf8(std::string& text, char32_t character);

/// Removes the first code point from UTF-8 text that is not empty. If the text does not start with
/// one, removes a byte and returns nothing.
std::optional<char32_t> takeCodePoint(std::string_view& text);

} // namespace icr
