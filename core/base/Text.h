#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace icr {

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

constexpr bool isAsciiLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

constexpr bool isAscii(char c)
{
    return static_cast<unsigned char>(c) < 0x80;
}

constexpr bool isSpace(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/// Without leading and trailing white space, no-break spaces included.
std::string_view trim(std::string_view text);

/// The key by which names and levels match: trimmed, case-folded and normalised (NFKC).
std::string foldName(std::string_view name);

/// The name that was probably meant, or nothing if none is close.
std::optional<std::string> closestName(std::string_view wanted,
                                       const std::vector<std::string>& names);

/// Text for a message: in double quotes, on one line, and cut short if it is very long.
std::string quote(std::string_view text);

/// `"a", "b" and "c"`. A long list ends in a count of the rest.
std::string quoteList(const std::vector<std::string>& items);

/// The pieces between separators, empty ones included. They point into the text.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The pieces between runs of white space. They point into the text.
std::vector<std::string_view> splitWords(std::string_view text);

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

/// The line, from 1, that holds the byte at this offset.
std::size_t lineAt(std::string_view text, std::size_t offset);

} // namespace icr
