#include "core/io/tables/DelimitedText.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/io/tables/SummaryRows.h"
#include "core/io/tables/TableHeader.h"
#include "core/io/tables/TableLimits.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace icr {
namespace {

constexpr std::size_t sampledRecords = 200;
constexpr std::size_t mostNotes = 50;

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

    /// A row that may be a note under the table is held back until a full one follows.
    Result<void> add(Record& record)
    {
        if (mayBeNote(record)) {
            m_held.push_back(record);
            return {};
        }
        for (Record& held : std::exchange(m_held, {})) {
            ICR_TRY(append(held));
        }
        return append(record);
    }

    void padShortRows(bool pads) { m_pads = pads; }
    TextTable& table() { return m_table; }

    /// Returns the first of the notes under the table, or nothing. A word that stands in the first
    /// column above is a person with gaps.
    Result<std::string> finish()
    {
        for (Record& held : m_held) {
            std::size_t row = 0;
            while (row < m_table.rowCount() && m_table.cell(row, 0) != held.cells[0]) {
                ++row;
            }
            if (row > 0 && row == m_table.rowCount()) {
                return std::string(held.cells[0]);
            }
            ICR_TRY(append(held));
        }
        return {};
    }

private:
    /// A note with a separator in it falls into several cells.
    bool mayBeNote(const Record& record) const
    {
        const bool isSentence =
            record.cells.size() < m_required && splitWords(record.cells[0]).size() > 1;
        return m_table.columnCount() > 1 && m_held.size() < mostNotes && isWord(record.cells[0]) &&
               (record.filledCount() == 1 || isSentence);
    }

    Result<void> append(Record& record)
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

    TextTable m_table;
    std::vector<Record> m_held;
    std::size_t m_required;
    std::string m_widthSource;
    bool m_pads = false;
};

TableBuilder startTable(Records records, const std::optional<TableHeader>& header,
                        Separator separator)
{
    const Record& first = records.front();
    std::size_t required = first.cells.size();
    while (required > 1 && first.cells[required - 1].empty()) {
        --required;
    }
    if (!header) {
        return {std::vector<std::string>(first.cells.size()), required,
                fmt::format("line {}", first.line)};
    }
    std::vector<std::string> names = header->names;
    if (omitsIndexName(first, records.subspan(1), separator)) {
        names.emplace(names.begin());
        ++required;
    }
    TableBuilder builder(std::move(names), required,
                         fmt::format("the header on line {}", first.line));
    for (std::size_t at = 0; at < std::min(header->labels.size(), header->names.size()); ++at) {
        builder.table().declare(at, {.label = header->labels[at]});
    }
    return builder;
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

    const auto header =
        format.hasHeader
            ? std::optional(readHeader(records, titles > 0 ? &sample[titles - 1] : nullptr))
            : std::nullopt;
    TableBuilder builder = startTable(records, header, format.separator);
    builder.padShortRows(options.padsShortRows);
    for (Record& sampled : records.subspan(header ? header->rowCount : 0)) {
        ICR_TRY(builder.add(sampled));
    }
    for (Result<bool> more = reader.next(record); more != false; more = reader.next(record)) {
        ICR_TRY(more);
        ICR_TRY(builder.add(record));
    }
    const Result<std::string> footnote = builder.finish();
    ICR_TRY(footnote);

    TextTable& table = builder.table();
    tidyColumns(table, format);
    format.decimalMark =
        options.decimalMark ? options.decimalMark : decimalMarkOf(table, format.separator);
    table.setDecimalMark(format.decimalMark);
    std::vector<Diagnostic> notes = dropSummaryRows(table);
    if (!footnote->empty()) {
        notes.push_back({.code = DiagnosticCode::Footnote, .texts = {*footnote}});
    }
    if (header && header->rowCount > 1) {
        notes.push_back({.code = DiagnosticCode::LabelRows,
                         .numbers = {static_cast<double>(header->rowCount - 1)}});
    }
    if (options.encoding.empty() && !format.encoding.starts_with("UTF")) {
        notes.push_back({.code = DiagnosticCode::EncodingDetected, .texts = {format.encoding}});
    }
    return ImportedTable{std::move(table), format, std::move(notes)};
}

} // namespace icr
