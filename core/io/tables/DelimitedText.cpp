#include "core/io/tables/DelimitedText.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/io/tables/TableLimits.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

namespace icr {
namespace {

using Records = std::span<const Record>;

constexpr std::size_t sampledRecords = 200;
constexpr std::size_t mostRowsAboveHeader = 50;

bool isWord(std::string_view cell)
{
    return !isGapText(cell) && !isNumberText(cell);
}

/// Whether the first record has a word above a column of numbers.
bool labelsNumbers(Records records)
{
    const std::vector<std::string_view>& cells = records.front().cells;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        std::size_t numbers = 0;
        std::size_t words = 0;
        for (const Record& record : records.subspan(1)) {
            if (column < record.cells.size() && !isGapText(record.cells[column])) {
                ++(isNumberText(record.cells[column]) ? numbers : words);
            }
        }
        if (numbers > words && isWord(cells[column])) {
            return true;
        }
    }
    return false;
}

/// pandas numbers the columns that have no names. Two columns could as well be data.
bool numbersColumns(const Record& record)
{
    std::size_t next = 0;
    return record.cells.size() > 2 && std::ranges::all_of(record.cells, [&](std::string_view cell) {
               return cell == std::to_string(next++);
           });
}

bool isHeader(Records records)
{
    const std::vector<std::string_view>& cells = records.front().cells;
    std::size_t recurring = 0;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const auto repeatsIt = [&](const Record& record) {
            return column < record.cells.size() &&
                   foldName(record.cells[column]) == foldName(cells[column]);
        };
        recurring += std::ranges::any_of(records.subspan(1), repeatsIt) ? 1 : 0;
    }
    const bool hasNumbers = std::ranges::any_of(cells, isNumberText);
    return labelsNumbers(records) || numbersColumns(records.front()) ||
           (!hasNumbers && std::ranges::any_of(cells, isWord) && 2 * recurring <= cells.size());
}

/// The rows above the header: those with fewer cells than it, or set off by an empty line.
std::size_t countTitleRows(Records records, std::size_t width)
{
    std::size_t titles = 0;
    std::size_t fullest = 0;
    for (std::size_t row = 0; row < std::min(records.size(), mostRowsAboveHeader); ++row) {
        const Record& record = records[row];
        const bool setOff = row > 0 && record.line > records[row - 1].line + 1;
        const bool standsOut =
            record.filledCount() > fullest || (setOff && record.filledCount() > 1 && titles == 0 &&
                                               !std::ranges::equal(record.cells, records[0].cells));
        if (standsOut && std::ranges::none_of(record.cells, isNumberText) &&
            labelsNumbers(records.subspan(row))) {
            titles = row;
        }
        fullest = std::max(fullest, record.filledCount());
        if (record.cells.size() >= width && record.filledCount() * 2 > width &&
            std::ranges::any_of(record.cells, isNumberText) && row > titles + 1) {
            break;
        }
    }
    // Without numbers to go by, only a cell alone on its row is a title.
    const auto isLoneWord = [&](const Record& record) {
        return record.filledCount() == 1 && isWord(record.cells[0]);
    };
    const auto firstFull = std::ranges::find_if_not(records, isLoneWord);
    if (firstFull != records.end() && firstFull->filledCount() > 1 &&
        (titles > 0 || !labelsNumbers(records) || isHeader({firstFull, records.end()}) ||
         width > 2)) {
        titles = std::max(titles, static_cast<std::size_t>(firstFull - records.begin()));
    }
    return titles;
}

/// R writes no header cell above its row names. A header that merely lacks its last name looks
/// the same, so the first column must count the rows or, between spaces, be distinct words or
/// rising whole numbers.
bool omitsIndexName(const Record& header, Records rows, Separator separator)
{
    const auto isOneLonger = [&](const Record& row) {
        return row.cells.size() == header.cells.size() + 1;
    };
    const auto endsEmpty = [](const Record& row) { return row.cells.back().empty(); };
    if (rows.size() < 2 || !std::ranges::all_of(rows, isOneLonger) ||
        std::ranges::all_of(rows, endsEmpty)) {
        return false;
    }
    const std::size_t first = rows[0].cells[0] == "0" ? 0 : 1;
    bool countsRows = true;
    bool rises = true;
    std::unordered_set<std::string_view> words;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        countsRows = countsRows && rows[row].cells[0] == std::to_string(first + row);
        rises = rises && std::ranges::all_of(rows[row].cells[0], isDigit) &&
                (row == 0 || parseNumber(rows[row].cells[0]) > parseNumber(rows[row - 1].cells[0]));
        if (isWord(rows[row].cells[0])) {
            words.insert(rows[row].cells[0]);
        }
    }
    return countsRows || (separator >= Separator::Spaces && (rises || words.size() == rows.size()));
}

/// Collects rows and checks that each has a cell for every name.
class TableBuilder {
public:
    /// Empty cells may be missing from, or added to, the end of a row after `required` cells.
    TableBuilder(std::vector<std::string> names, std::size_t required, std::string widthSource)
        : m_table(std::move(names)), m_required(required), m_widthSource(std::move(widthSource))
    {
    }

    Result<void> add(Record& record)
    {
        std::vector<std::string_view>& cells = record.cells;
        while (cells.size() > m_table.columnCount() && cells.back().empty()) {
            cells.pop_back();
        }
        if ((cells.size() < m_required && !m_pads) || cells.size() > m_table.columnCount()) {
            return fail("line {} has {} {}, but {} has {}", record.line, cells.size(),
                        cells.size() == 1 ? "cell" : "cells", m_widthSource, m_required);
        }
        if (const auto size = checkTableSize(m_table.rowCount() + 1, m_table.columnCount());
            !size) {
            return failAt(fmt::format("line {}", record.line), size.error());
        }
        cells.resize(m_table.columnCount());
        m_table.appendRow(cells);
        return {};
    }

    void padShortRows(bool pads) { m_pads = pads; }
    TextTable finish() { return std::move(m_table); }

private:
    TextTable m_table;
    std::size_t m_required;
    std::string m_widthSource;
    bool m_pads = false;
};

TableBuilder startTable(Records records, const TableFormat& format)
{
    const Record& first = records.front();
    std::vector<std::string> names(first.cells.size());
    std::size_t required = first.cells.size();
    while (required > 1 && first.cells[required - 1].empty()) {
        --required;
    }
    if (!format.hasHeader) {
        return {std::move(names), required, fmt::format("line {}", first.line)};
    }
    std::ranges::copy(first.cells, names.begin());
    if (omitsIndexName(first, records.subspan(1), format.separator)) {
        names.emplace(names.begin());
        ++required;
    }
    return {std::move(names), required, fmt::format("the header on line {}", first.line)};
}

bool isBlankColumn(const TextTable& table, std::size_t column)
{
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (!table.cell(row, column).empty()) {
            return false;
        }
    }
    return table.names()[column].empty();
}

bool startsWithIndex(const TextTable& table)
{
    // The second name is what pandas calls an index column that it has once read back.
    if (table.columnCount() < 2 ||
        (!table.names()[0].empty() && table.names()[0] != "Unnamed: 0")) {
        return false;
    }
    std::unordered_set<std::string_view> labels;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (!labels.insert(table.cell(row, 0)).second) {
            return false;
        }
    }
    return true;
}

/// Drops the columns that only spare separators or row labels made, and names the unnamed.
void tidyColumns(TextTable& table, TableFormat& format)
{
    bool trailing = true;
    for (std::size_t column = table.columnCount(); column-- > 0 && table.columnCount() > 1;) {
        // Without a header, the names of the later columns depend on a blank one staying.
        trailing = trailing && isBlankColumn(table, column);
        if (trailing || (format.hasHeader && isBlankColumn(table, column))) {
            table.removeColumn(column);
        }
    }
    format.hadIndexColumn = format.hasHeader && startsWithIndex(table);
    if (format.hadIndexColumn) {
        table.removeColumn(0);
    }
    for (std::size_t column = 0; column < table.columnCount(); ++column) {
        if (table.names()[column].empty()) {
            std::string name = fmt::format("V{}", column + 1);
            while (format.hasHeader && std::ranges::count(table.names(), name) > 0) {
                name += '_';
            }
            table.rename(column, std::move(name));
        }
    }
}

std::optional<DecimalMark> decimalMarkOf(const TextTable& table, Separator separator)
{
    // Where commas are decimal marks, spreadsheets separate by semicolons, and 1.234 may be 1234.
    if (separator != Separator::Semicolon && !table.hasComma()) {
        return DecimalMark::Point;
    }
    return table.detectDecimalMark();
}

/// A last row of sums would pass for a person with extreme values.
Result<void> refuseTotals(const TextTable& table)
{
    const std::size_t last = table.rowCount() - 1;
    const std::string label = foldName(table.cell(last, 0));
    constexpr std::array labels{"total", "totals", "total:", "grand total", "sum"};
    if (last == 0 || table.columnCount() == 1 || std::ranges::count(labels, label) == 0) {
        return {};
    }
    for (std::size_t row = 0; row < last; ++row) {
        if (foldName(table.cell(row, 0)) == label) {
            return {};
        }
    }
    return fail("row {}, {}, looks like a row of totals; remove it", last + 1,
                quote(table.cell(last, 0)));
}

} // namespace

Result<ImportedTable> importDelimited(const DecodedText& decoded, const TableOptions& options)
{
    TableFormat format{.encoding = decoded.encoding};
    format.separator = options.separator ? *options.separator : detectSeparator(decoded.text);
    RecordReader reader(decoded.text, format.separator);
    reader.take(options.titleRows.value_or(0));
    std::vector<Record> sample = reader.take(sampledRecords);
    Record record;
    if (sample.size() < sampledRecords) {
        ICR_TRY(reader.next(record));
    }
    if (sample.empty()) {
        return fail("there is no table: the text {}",
                    options.titleRows > 0U ? "ends after the title rows" : "is empty");
    }
    const std::size_t titles = options.titleRows ? 0 : countTitleRows(sample, usualWidth(sample));
    const std::span<Record> records = std::span(sample).subspan(titles);
    format.titleRows = options.titleRows.value_or(titles);
    format.hasHeader = options.hasHeader ? *options.hasHeader : isHeader(records);
    if (format.hasHeader && records.size() == 1) {
        return fail("there are no rows below the header on line {}", records.front().line);
    }

    TableBuilder builder = startTable(records, format);
    builder.padShortRows(options.padsShortRows);
    for (Record& sampled : records.subspan(format.hasHeader ? 1 : 0)) {
        ICR_TRY(builder.add(sampled));
    }
    for (Result<bool> more = reader.next(record); more != false; more = reader.next(record)) {
        ICR_TRY(more);
        ICR_TRY(builder.add(record));
    }
    TextTable table = builder.finish();
    ICR_TRY(refuseTotals(table));
    tidyColumns(table, format);
    format.decimalMark =
        options.decimalMark ? options.decimalMark : decimalMarkOf(table, format.separator);
    table.setDecimalMark(format.decimalMark);
    return ImportedTable{std::move(table), format};
}

} // namespace icr
