#include "core/io/files/Encoding.h"

#include "core/base/Text.h"
#include "core/io/files/Files.h"

#include <algorithm>
#include <memory>
#include <uchardet.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

namespace icr {
namespace {

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

/// uchardet is not asked about valid UTF-8, since it takes a table with one "ä" for Thai.
bool isUtf8(std::string_view bytes)
{
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<int>(bytes.size()), &status);
    return status != U_INVALID_CHAR_FOUND;
}

std::string detectEncoding(std::string_view bytes)
{
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                         uchardet_delete);
    uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
    uchardet_data_end(detector.get());
    return uchardet_get_charset(detector.get());
}

Result<DecodedText> convert(std::string_view bytes, std::string encoding)
{
    if (encoding.empty() && isUtf8(bytes)) {
        return DecodedText{std::string(bytes), "UTF-8"};
    }
    const bool isDetected = encoding.empty();
    DecodedText decoded{{}, isDetected ? detectEncoding(bytes) : std::move(encoding)};
    if (decoded.encoding.empty()) {
        return fail("this is not text, or its encoding cannot be told and must be named");
    }
    const auto doubt = [&](std::string_view reason) {
        return fail(
            "the text looks like {}, {}; name its encoding with --encoding or in the dialog",
            decoded.encoding, reason);
    };
    if (const Result<void> known = checkEncoding(decoded.encoding); !known) {
        return isDetected ? doubt("which is not known by that name") : fail(known.error());
    }
    icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), decoded.encoding.c_str())
        .toUTF8String(decoded.text);
    if (const std::size_t invalid = decoded.text.find("\uFFFD"); invalid != std::string::npos) {
        return fail("line {}: a character is not valid {}", lineAt(decoded.text, invalid),
                    decoded.encoding);
    }
    // No text has U+0080 to U+009F.
    const auto isControl = [](char lead, char next) {
        return lead == '\xC2' && (next & 0xE0) == 0x80;
    };
    if (isDetected && std::ranges::adjacent_find(decoded.text, isControl) != decoded.text.end()) {
        return doubt("but has control characters if it is read so");
    }
    return decoded;
}

void unifyLineEnds(std::string& text)
{
    std::size_t kept = std::min(text.find('\r'), text.size());
    for (std::size_t at = kept; at < text.size(); ++at) {
        if (text[at] != '\r') {
            text[kept++] = text[at];
        } else if (text[at + 1] != '\n' && text.compare(at + 1, 2, "\r\n") != 0) {
            text[kept++] = '\n';
        }
    }
    text.resize(kept);
}

} // namespace

Result<void> checkEncoding(const std::string& name)
{
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
    return converter.isValid() != 0 && !name.empty()
               ? Result<void>()
               : fail("{} is no encoding that is known; try one such as utf-8, utf-16le, "
                      "windows-1252 or gbk",
                      quote(name));
}

Result<DecodedText> decodeText(std::string_view bytes, std::string encoding)
{
    if (bytes.size() > largestFile) {
        return fail("the text is larger than the limit of {} MB", largestFile >> 20U);
    }
    Result<DecodedText> decoded = convert(bytes, std::move(encoding));
    if (!decoded) {
        return decoded;
    }
    std::string& text = decoded->text;
    std::size_t marks = 0;
    while (text.compare(marks, utf8Mark.size(), utf8Mark) == 0) {
        marks += utf8Mark.size();
    }
    text.erase(0, marks);
    // Older Windows programs end a file with Ctrl-Z.
    text.erase(text.find_last_not_of('\x1A') + 1);
    unifyLineEnds(text);
    const auto control = std::ranges::find_if(
        text, [](char c) { return static_cast<unsigned char>(c) < ' ' && !isSpace(c); });
    if (control != text.end()) {
        return fail("this is binary data, or UTF-16 that must be named as such: line {} has the "
                    "control character 0x{:02X}",
                    lineAt(text, static_cast<std::size_t>(control - text.begin())),
                    static_cast<int>(*control));
    }
    return decoded;
}

void appendUtf8(std::string& text, char32_t character)
{
    icu::UnicodeString(static_cast<UChar32>(character)).toUTF8String(text);
}

std::optional<char32_t> takeCodePoint(std::string_view& text)
{
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    std::size_t length = 0;
    UChar32 character = 0;
    U8_NEXT(bytes, length, text.size(), character);
    text.remove_prefix(character < 0 ? 1 : length);
    return character < 0 ? std::nullopt : std::optional(static_cast<char32_t>(character));
}

} // namespace icr
