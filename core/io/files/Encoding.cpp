#include "core/io/files/Encoding.h"

#include "core/base/Text.h"
#include "core/io/files/Files.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <utility>

namespace icr {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

/// In the order of Encoding.
constexpr std::array icuNames{"UTF-8"sv, "UTF-16LE"sv, "UTF-16BE"sv, "windows-1252"sv};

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

std::optional<Encoding> encodingCalled(const char* icuName)
{
    const auto* found = std::ranges::find(icuNames, icuName == nullptr ? "" : icuName);
    return found == icuNames.end() ? std::nullopt
                                   : std::optional(static_cast<Encoding>(found - icuNames.begin()));
}

/// UTF-16 without a byte-order mark. ICU judges it by the first few characters, which a header in
/// another script can fill, so it is asked about each piece of the file's start.
std::optional<Encoding> unmarkedUtf16(std::string_view bytes)
{
    // Its confidence is 10, and 10 more for each printable Latin character, up to 100.
    constexpr std::size_t piece = 18;
    constexpr int undecided = 10;
    std::string start(bytes.substr(0, 4096));
    if (start.find('\0') == std::string::npos || bytes.size() % 2 != 0) {
        return std::nullopt;
    }
    const std::size_t length = start.size();
    std::ranges::replace_if(start, isSpace, ' ');
    // ICU says nothing of a last piece of one character. This one counts for neither order.
    start += "\1\1";

    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    std::map<std::optional<Encoding>, int> evidence;
    for (std::size_t at = 0; at < start.size(); at += piece) {
        ucsdet_setText(detector.getAlias(), &start[at],
                       static_cast<int>(std::min(piece, start.size() - at)), &status);
        int count = 0;
        const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
        for (const UCharsetMatch* match : std::span(matches, static_cast<std::size_t>(count))) {
            evidence[encodingCalled(ucsdet_getName(match, &status))] +=
                ucsdet_getConfidence(match, &status) - undecided;
        }
    }
    const int little = evidence[Encoding::Utf16LittleEndian];
    const int big = evidence[Encoding::Utf16BigEndian];
    // It takes more than one character in ten, and a clear order.
    const auto [fewer, more] = std::minmax(little, big);
    if (std::cmp_less_equal(2 * more, length) || 4 * fewer > more) {
        return std::nullopt;
    }
    return little > big ? Encoding::Utf16LittleEndian : Encoding::Utf16BigEndian;
}

struct Conversion {
    /// UTF-8, without what is not valid in the encoding.
    std::string text;
    std::size_t invalidBytes = 0;
    const char* firstInvalid = nullptr;
};

void skipInvalid(const void* conversion, UConverterToUnicodeArgs* place, const char* /*bytes*/,
                 int length, UConverterCallbackReason reason, UErrorCode* status)
{
    if (reason <= UCNV_IRREGULAR) {
        auto& own = *static_cast<Conversion*>(const_cast<void*>(conversion));
        own.firstInvalid = own.invalidBytes == 0 ? place->source - length : own.firstInvalid;
        own.invalidBytes += static_cast<std::size_t>(length);
        *status = U_ZERO_ERROR;
    }
}

Conversion toUtf8(std::string_view bytes, Encoding encoding)
{
    Conversion conversion;
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(
        ucnv_open(icuNames[static_cast<std::size_t>(encoding)].data(), &status));
    ucnv_setToUCallBack(converter.getAlias(), skipInvalid, &conversion, nullptr, nullptr, &status);
    icu::UnicodeString text(bytes.data(), static_cast<int>(bytes.size()), converter.getAlias(),
                            status);
    if (encoding == Encoding::Windows1252) {
        // Five bytes mean nothing there, and ICU would make invisible control characters of them.
        for (const char16_t unassigned : u"\x81\x8D\x8F\x90\x9D"sv) {
            text.findAndReplace(icu::UnicodeString(unassigned), icu::UnicodeString(u'\uFFFD'));
        }
    }
    text.toUTF8String(conversion.text);
    return conversion;
}

Result<DecodedText> convert(std::string_view bytes, std::optional<Encoding> given)
{
    UErrorCode status = U_ZERO_ERROR;
    const auto marked = encodingCalled(ucnv_detectUnicodeSignature(
        bytes.data(), static_cast<int>(bytes.size()), nullptr, &status));
    const std::optional<Encoding> known = given ? given : marked ? marked : unmarkedUtf16(bytes);
    const Encoding encoding = known.value_or(Encoding::Utf8);
    if (encoding != Encoding::Utf8 && encoding != Encoding::Windows1252 && bytes.size() % 2 != 0) {
        return fail("the UTF-16 text is cut off in the middle of a character");
    }

    Conversion conversion = toUtf8(bytes, encoding);
    if (conversion.invalidBytes == 0) {
        return DecodedText{std::move(conversion.text), encoding};
    }
    // Text in Windows-1252 is seldom valid UTF-8 by chance.
    const auto startsCharacter = [](char c) { return (c & 0xC0) == 0xC0; };
    if (!known && std::cmp_less(std::ranges::count_if(conversion.text, startsCharacter),
                                conversion.invalidBytes)) {
        return DecodedText{toUtf8(bytes, Encoding::Windows1252).text, Encoding::Windows1252};
    }
    const std::string before = toUtf8({bytes.data(), conversion.firstInvalid}, encoding).text;
    return fail("line {}: {}", lineAt(before, before.size()),
                encoding == Encoding::Utf8
                    ? "a character is not valid UTF-8; is this a mix of encodings?"
                    : "this is not valid UTF-16");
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
    if (bytes.size() > largestFile) {
        return fail("the text is larger than the limit of {} MB", largestFile >> 20U);
    }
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
