#include "core/io/tables/Workbook.h"

#include "core/io/tables/CompoundFile.h"

#include <bit>
#include <unicode/unistr.h>

namespace icr {
namespace {

// The records are those of BIFF8, which Excel has written since 1997. See Microsoft's [MS-XLS].
enum class Biff : std::uint16_t {
    Formula = 0x06,
    End = 0x0A,
    Date1904 = 0x22,
    Password = 0x2F,
    Continue = 0x3C,
    SheetEntry = 0x85,
    MergedCells = 0xE5,
    ShortNumbers = 0xBD,
    Style = 0xE0,
    SharedStrings = 0xFC,
    SharedLabel = 0xFD,
    Number = 0x203,
    Label = 0x204,
    TruthOrError = 0x205,
    FormulaText = 0x207,
    ShortNumber = 0x27E,
    Format = 0x41E,
    Begin = 0x809,
};

/// A record with those that continue it.
class BiffRecord {
public:
    /// Takes it off the stream.
    explicit BiffRecord(std::string_view& stream) : m_type(numberAt<Biff>(stream, 0))
    {
        do {
            const std::size_t length = numberAt<std::uint16_t>(stream, 2);
            m_data += stream.substr(std::min<std::size_t>(4, stream.size()), length);
            m_ends.push_back(m_data.size());
            stream.remove_prefix(std::min(4 + length, stream.size()));
        } while (numberAt<Biff>(stream, 0) == Biff::Continue);
    }

    Biff type() const { return m_type; }
    std::size_t left() const { return m_data.size() - std::min(m_at, m_data.size()); }
    void skip(std::size_t count) { m_at += count; }

    template <class Number>
    Number take()
    {
        return numberAt<Number>(m_data, std::exchange(m_at, m_at + sizeof(Number)));
    }

    template <class Length = std::uint16_t>
    std::string takeText()
    {
        const std::size_t length = take<Length>();
        auto flags = take<std::uint8_t>();
        std::size_t trailer = (flags & 8U) != 0 ? std::size_t{4} * take<std::uint16_t>() : 0;
        trailer += (flags & 4U) != 0 ? take<std::uint32_t>() : 0;
        icu::UnicodeString characters;
        for (std::size_t count = 0; count < length && left() > 0; ++count) {
            // Each continuation says anew whether characters have one byte or two.
            if (std::ranges::binary_search(m_ends, m_at)) {
                flags = take<std::uint8_t>();
            }
            characters += (flags & 1U) != 0 ? take<char16_t>() : char16_t{take<std::uint8_t>()};
        }
        skip(trailer);
        std::string text;
        return characters.toUTF8String(text);
    }

    /// The upper 30 bits of a double, or a whole number. Either may be in hundredths.
    double takeShortNumber()
    {
        const auto bits = take<std::uint32_t>();
        const double number = (bits & 2U) != 0
                                  ? static_cast<std::int32_t>(bits) >> 2
                                  : std::bit_cast<double>(std::uint64_t{bits & ~3U} << 32U);
        return (bits & 1U) != 0 ? number / 100 : number;
    }

private:
    Biff m_type;
    std::string m_data;
    std::vector<std::size_t> m_ends;
    std::size_t m_at = 0;
};

tl::unexpected<Error> refuseXls(std::string_view cause)
{
    return fail("this .xls workbook cannot be read, since {}; save it as .xlsx", cause);
}

class XlsReader {
public:
    Result<std::vector<Sheet>> read(std::string_view stream)
    {
        std::string_view rest = stream;
        for (BiffRecord record(rest); record.type() != Biff::End; record = BiffRecord(rest)) {
            if (rest.empty() || record.type() == Biff::Password) {
                return refuseXls(rest.empty() ? "it is damaged" : "it is locked by a password");
            }
            readGlobal(record);
        }
        std::size_t reached = stream.size() - rest.size();
        std::vector<Sheet> sheets;
        for (auto& [start, sheet] : m_sheets) {
            rest = stream.substr(start < reached ? stream.size() : std::min(start, stream.size()));
            ICR_TRY(readSheet(rest, sheet));
            reached = stream.size() - rest.size();
            sheets.push_back(std::move(sheet));
        }
        return sheets;
    }

private:
    void readGlobal(BiffRecord& record)
    {
        if (record.type() == Biff::SheetEntry) {
            const auto start = record.take<std::uint32_t>();
            const bool hidden = (record.take<std::uint8_t>() & 3U) != 0;
            if (const bool isWorksheet = record.take<std::uint8_t>() == 0; isWorksheet) {
                m_sheets.try_emplace(start, record.takeText<std::uint8_t>(),
                                     hidden ? Sheet::Visibility::Hidden : Sheet::Visibility::Shown);
            }
        } else if (record.type() == Biff::SharedStrings) {
            for (record.skip(8); record.left() > 0;) {
                m_strings.push_back(record.takeText());
            }
        } else if (record.type() == Biff::Format) {
            const auto id = record.take<std::uint16_t>();
            m_styles.defineFormat(id, record.takeText());
        } else if (record.type() == Biff::Style) {
            record.skip(2);
            m_styles.addStyle(record.take<std::uint16_t>());
        } else if (record.type() == Biff::Date1904 && record.take<std::uint16_t>() == 1) {
            m_styles.countFrom1904();
        }
    }

    /// A chart on the sheet has a beginning and an end of its own.
    Result<void> readSheet(std::string_view& stream, Sheet& sheet)
    {
        for (int depth = 0; !stream.empty();) {
            BiffRecord record(stream);
            depth += record.type() == Biff::Begin ? 1 : record.type() == Biff::End ? -1 : 0;
            if (depth <= 0) {
                return depth == 0 && record.type() == Biff::End ? sheet.fillMerged()
                                                                : refuseXls("it is damaged");
            }
            ICR_TRY(depth == 1 ? readCells(record, sheet) : Result<void>());
        }
        return refuseXls("it is damaged");
    }

    Result<void> readCells(BiffRecord& record, Sheet& sheet)
    {
        if (record.type() == Biff::FormulaText) {
            return sheet.add(m_formulaRow, m_formulaColumn, record.takeText());
        }
        if (record.type() == Biff::MergedCells) {
            for (record.skip(2); record.left() >= 8;) {
                const auto top = record.take<std::uint16_t>();
                const auto bottom = record.take<std::uint16_t>();
                if (const auto left = record.take<std::uint16_t>();
                    left == record.take<std::uint16_t>()) {
                    sheet.merge(top, left, bottom);
                }
            }
            return {};
        }
        const std::size_t row = record.take<std::uint16_t>();
        std::size_t column = record.take<std::uint16_t>();
        if (record.type() == Biff::ShortNumbers || record.type() == Biff::ShortNumber) {
            while (record.left() >= 6) {
                const auto style = record.take<std::uint16_t>();
                ICR_TRY(sheet.add(row, column++, m_styles.textOf(record.takeShortNumber(), style)));
            }
            return {};
        }
        if (record.type() == Biff::Formula) {
            m_formulaRow = row;
            m_formulaColumn = column;
        }
        return sheet.add(row, column, textOf(record));
    }

    /// Empty for an error, and for a record that is no cell.
    std::string textOf(BiffRecord& record) const
    {
        const auto style = record.take<std::uint16_t>();
        switch (record.type()) {
        case Biff::Number:
            return m_styles.textOf(record.take<double>(), style);
        case Biff::Label:
            return record.takeText();
        case Biff::SharedLabel: {
            const auto index = record.take<std::uint32_t>();
            return index < m_strings.size() ? m_strings[index] : "";
        }
        case Biff::TruthOrError: {
            const auto value = record.take<std::uint16_t>();
            return value == 0 ? "FALSE" : value == 1 ? "TRUE" : "";
        }
        case Biff::Formula: {
            // A result that is no number has its kind in the first byte, and a truth in the third.
            const auto result = record.take<std::uint64_t>();
            if (result >> 48U != 0xFFFF) {
                return m_styles.textOf(std::bit_cast<double>(result), style);
            }
            return (result & 0xFFU) != 1 ? "" : (result & 0xFF0000U) != 0 ? "TRUE" : "FALSE";
        }
        default:
            return {};
        }
    }

    /// By where they start in the stream.
    std::map<std::size_t, Sheet> m_sheets;
    std::vector<std::string> m_strings;
    NumberStyles m_styles;
    /// Of the last formula. A result that is text follows in a record of its own.
    std::size_t m_formulaRow = 0;
    std::size_t m_formulaColumn = 0;
};

} // namespace

Result<std::vector<Sheet>> readXls(std::string_view bytes)
{
    constexpr std::uint16_t biff8 = 0x600;
    const std::optional<std::string> stream = compoundStream(bytes, u"Workbook");
    if (!stream || numberAt<std::uint16_t>(*stream, 4) != biff8) {
        return refuseXls("it is damaged, locked by a password or older than Excel 97");
    }
    return XlsReader().read(*stream);
}

} // namespace icr
