#pragma once

#include "core/base/Result.h"
#include "core/io/tables/TableReader.h"

#include <deque>
#include <optional>
#include <vector>

namespace icr {

inline constexpr std::size_t mostColumns = 10'000;

/// One row of delimited text.
struct Record {
    /// Where it starts, from 1.
    std::size_t line = 0;
    /// Unquoted and trimmed. They live as long as the reader and its text.
    std::vector<std::string_view> cells;

    std::size_t filledCount() const;
};

/// Splits text with \n line ends into records. Skips empty rows and a leading `sep=` line.
/// Cells may point into the reader, so a temporary one cannot be read from.
class RecordReader {
public:
    RecordReader(std::string_view text, Separator separator);

    /// Fills in the next record; false at the end of the text.
    [[nodiscard]] Result<bool> next(Record& record) &;

    /// Up to this many further records. Stops short of an error, which `next` then reports.
    std::vector<Record> take(std::size_t count) &;

private:
    Result<void> readLine(Record& record);
    Result<std::optional<std::string_view>> quotedCell();
    std::string_view plainCell();
    bool endsCell(std::size_t at) const;
    std::size_t afterPadding(std::size_t at) const;

    std::string_view m_text;
    Separator m_separator;
    /// The separating character, or a line end if there is no single one.
    char m_delimiter;
    std::size_t m_at = 0;
    std::size_t m_line = 1;
    std::deque<std::string> m_unescaped;
};

/// What a `sep=` line declares, or else the separator that splits the first rows most evenly.
Separator detectSeparator(std::string_view text);

/// The most frequent number of cells in a record, leaving out single cells unless all are.
std::size_t usualWidth(const std::vector<Record>& records);

} // namespace icr
