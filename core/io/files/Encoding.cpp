#include "core/io/files/Encoding.h"

#include "core/base/Text.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace icr {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

Result<void> refuseKnownBinary(std::string_view bytes)
{
    struct Signature {
        std::string_view start;
        std::string_view advice;
    };
    constexpr std::array signatures{
        Signature{"PK\x03\x04", "a spreadsheet (.xlsx, .ods) or zip archive; save it as CSV"},
        Signature{"\xD0\xCF\x11\xE0", "a spreadsheet (.xls) or other Office file; save it as CSV"},
        Signature{"\x1F\x8B", "a compressed file; unpack it first"},
        Signature{"%PDF-", "a PDF document"},
        Signature{"\x89PNG", "an image"},
        Signature{"\xFF\xD8\xFF", "an image"},
        Signature{"PAR1\x15", "a Parquet file; export it as CSV"},
        Signature{"$FL2@", "an SPSS file; export it as CSV"},
        Signature{"<stata_dta>", "a Stata file; export it as CSV"},
        Signature{"\xFF\xFE\0\0"sv, "UTF-32; save it as UTF-8"},
        Signature{"\0\0\xFE\xFF"sv, "UTF-32; save it as UTF-8"},
    };
    for (const Signature& signature : signatures) {
        if (bytes.starts_with(signature.start)) {
            return fail("this is not readable text but {}", signature.advice);
        }
    }
    return {};
}

struct Utf8Census {
    std::size_t multiByteCharacters = 0;
    std::size_t invalidBytes = 0;
    std::size_t firstInvalid = 0;
};

Utf8Census surveyUtf8(std::string_view bytes)
{
    Utf8Census census;
    for (std::string_view rest = bytes; !rest.empty();) {
        if (isAscii(rest.front())) {
            rest.remove_prefix(1);
        } else if (takeCodePoint(rest)) {
            ++census.multiByteCharacters;
        } else if (census.invalidBytes++ == 0) {
            census.firstInvalid = bytes.size() - rest.size() - 1;
        }
    }
    return census;
}

/// By the byte-order mark, or else by the zero halves of digits, separators and line ends.
std::optional<Encoding> detectUtf16(std::string_view bytes)
{
    if (bytes.starts_with("\xFF\xFE")) {
        return Encoding::Utf16LittleEndian;
    }
    if (bytes.starts_with("\xFE\xFF")) {
        return Encoding::Utf16BigEndian;
    }
    const std::string_view sample = bytes.substr(0, 4096);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t i = 0; i < sample.size(); ++i) {
        zeros[i % 2] += sample[i] == '\0' ? 1 : 0;
    }
    const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
    if (more * 20 <= sample.size() || fewer * 4 > more || bytes.size() % 2 != 0) {
        return std::nullopt;
    }
    return zeros[1] > zeros[0] ? Encoding::Utf16LittleEndian : Encoding::Utf16BigEndian;
}

Result<std::string> fromUtf16(std::string_view bytes, Encoding encoding)
{
    if (bytes.size() % 2 != 0) {
        return fail("the UTF-16 text is cut off in the middle of a character");
    }
    const std::size_t high = encoding == Encoding::Utf16LittleEndian ? 1 : 0;
    const auto unitAt = [&](std::size_t at) {
        return static_cast<char32_t>(static_cast<unsigned char>(bytes[at + high]) << 8 |
                                     static_cast<unsigned char>(bytes[at + 1 - high]));
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        char32_t character = unitAt(at);
        if (character >= 0xD800 && character < 0xE000) {
            at += 2;
            if (character >= 0xDC00 || at == bytes.size() || (unitAt(at) & 0xFC00) != 0xDC00) {
                return fail("line {}: this is not valid UTF-16", lineAt(text, text.size()));
            }
            character = 0x10000 + ((character & 0x3FF) << 10) + (unitAt(at) & 0x3FF);
        }
        appendUtf8(text, character);
    }
    return text;
}

std::string fromWindows1252(std::string_view bytes)
{
    // Only the bytes 0x80 to 0x9F differ from the Unicode code points of the same number.
    constexpr std::u16string_view differing =
        u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    static_assert(differing.size() == 0x20);
    std::string text;
    text.reserve(bytes.size());
    for (const char c : bytes) {
        const char32_t byte = static_cast<unsigned char>(c);
        appendUtf8(text, byte >= 0x80 && byte < 0xA0 ? differing[byte - 0x80] : byte);
    }
    return text;
}

Result<DecodedText> convert(std::string_view bytes, std::optional<Encoding> encoding)
{
    if (!encoding) {
        encoding = detectUtf16(bytes);
    }
    if (encoding == Encoding::Utf16LittleEndian || encoding == Encoding::Utf16BigEndian) {
        return fromUtf16(bytes, *encoding).map([&](std::string text) {
            return DecodedText{std::move(text), *encoding};
        });
    }
    if (encoding != Encoding::Windows1252) {
        const Utf8Census census = surveyUtf8(bytes);
        if (census.invalidBytes == 0) {
            return DecodedText{std::string(bytes), Encoding::Utf8};
        }
        if (encoding || bytes.starts_with(utf8Mark) ||
            census.multiByteCharacters >= census.invalidBytes) {
            return fail("line {}: a character is not valid UTF-8; is this a mix of encodings?",
                        lineAt(bytes, census.firstInvalid));
        }
    }
    return DecodedText{fromWindows1252(bytes), Encoding::Windows1252};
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

std::string_view encodingName(Encoding encoding)
{
    constexpr std::array names{"UTF-8", "UTF-16 LE", "UTF-16 BE", "Windows-1252"};
    return names[static_cast<std::size_t>(encoding)];
}

Result<DecodedText> decodeText(std::string_view bytes, std::optional<Encoding> encoding)
{
    ICR_TRY(refuseKnownBinary(bytes));
    Result<DecodedText> decoded = convert(bytes, encoding);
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
        return fail("this is binary data, not text: line {} has the control character 0x{:02X}",
                    lineAt(text, static_cast<std::size_t>(control - text.begin())),
                    static_cast<int>(*control));
    }
    return decoded;
}

void appendUtf8(std::string& text, char32_t character)
{
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto count = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
    text.append(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(count));
}

std::optional<char32_t> takeCodePoint(std::string_view& text)
{
    utf8proc_int32_t character = 0;
    const auto count = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                        static_cast<utf8proc_ssize_t>(text.size()), &character);
    text.remove_prefix(count > 0 ? static_cast<std::size_t>(count) : 1);
    return count > 0 ? std::optional(static_cast<char32_t>(character)) : std::nullopt;
}

} // namespace icr
