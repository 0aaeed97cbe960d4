#include "core/io/tables/TableHeader.h"

#include "core/base/Text.h"
#include "core/data/Cells.h"

#include <algorithm>
#include <set>

namespace icr {
namespace {

constexpr std::size_t mostRowsAboveHeader = 50;
constexpr std::size_t mostLabelRows = 3;
/// A column holds categories if each of its words stands in this many rows, on average.
constexpr std::size_t rowsOfCategory = 5;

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

std::string_view cellOf(const Record& record, std::size_t column)
{
    return column < record.cells.size() ? record.cells[column] : std::string_view();
}

bool isRule(std::string_view cell)
{
    return !cell.empty() && cell.find_first_not_of('-') == cell.npos;
}

/// Whether the record has only words, and they cannot be values of their columns: those hold
/// numbers, or a few categories that are all different from the word. A rule of dashes counts too.
bool isLabelRow(const Record& record, Records below)
{
    if (record.cells.size() > 1 && std::ranges::all_of(record.cells, isRule)) {
        return true;
    }
    std::size_t foreign = 0;
    for (std::size_t column = 0; column < record.cells.size(); ++column) {
        const std::string_view cell = record.cells[column];
        std::size_t numbers = 0;
        std::multiset<std::string> words;
        for (const Record& other : below) {
            numbers += isNumberText(cellOf(other, column)) ? 1 : 0;
            if (isWord(cellOf(other, column))) {
                words.insert(foldName(cellOf(other, column)));
            }
        }
        if (isNumberText(cell) || words.count(foldName(cell)) > 1) {
            return false;
        }
        const std::size_t different = std::set(words.begin(), words.end()).size();
        const bool telling =
            numbers > words.size() || (different > 0 && rowsOfCategory * different <= words.size());
        foreign += isWord(cell) && telling ? 1 : 0;
    }
    return record.cells.size() > 1 && foreign >= std::min<std::size_t>(2, record.filledCount());
}

} // namespace

bool isWord(std::string_view cell)
{
    return !isGapText(cell) && !isNumberText(cell);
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

std::size_t countTitleRows(Records records, std::size_t width)
{
    std::size_t titles = 0;
    std::size_t fullest = 0;
    for (std::size_t row = 0; row < std::min(records.size(), mostRowsAboveHeader); ++row) {
        const Record& record = records[row];
        const bool afterBlankLine = row > 0 && record.line > records[row - 1].line + 1;
        const bool standsOut = record.filledCount() > fullest ||
                               (afterBlankLine && record.filledCount() > 1 && titles == 0 &&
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

TableHeader readHeader(Records records, const Record* above)
{
    TableHeader header;
    while (header.rowCount <= mostLabelRows && header.rowCount + 2 < records.size() &&
           isLabelRow(records[header.rowCount], records.subspan(header.rowCount + 1))) {
        ++header.rowCount;
    }
    // A name that spans several columns leaves cells empty that the next row fills.
    std::size_t named = 0;
    for (std::size_t column = 1; header.rowCount > 1 && column < records[0].cells.size();
         ++column) {
        if (records[0].cells[column].empty() && !cellOf(records[1], column).empty()) {
            named = 1;
            above = records.data();
        }
    }
    const bool continuesAbove =
        above != nullptr && above->filledCount() > 1 && above->line + 1 == records[named].line;
    for (std::size_t column = 0; column < records[0].cells.size(); ++column) {
        const std::string_view name = cellOf(records[named], column);
        header.names.emplace_back(name.empty() && continuesAbove ? cellOf(*above, column) : name);
    }
    if (std::ranges::all_of(header.names, [](const std::string& name) {
            return name.size() > 2 && name.front() == '\'' && name.back() == '\'';
        })) {
        for (std::string& name : header.names) {
            name = name.substr(1, name.size() - 2);
        }
    }
    if (named + 1 < header.rowCount) {
        for (const std::string_view label : records[named + 1].cells) {
            header.labels.emplace_back(isRule(label) ? "" : label);
        }
    }
    return header;
}

} // namespace icr
