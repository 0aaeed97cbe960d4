#include "core/io/tables/Records.h"

#include "core/base/Text.h"
#include "core/data/Cells.h"
#include "core/io/tables/CsvWriter.h"

#include <algorithm>
#include <map>

namespace icr {
namespace {

constexpr std::size_t sampleSize = 200;

/// In the order of `Separator`.
constexpr std::string_view delimiters = ",;\t|: ";

/// The separator that Excel's `sep=;` on the first line names.
std::optional<Separator> declaredSeparator(std::string_view text)
{
    text.remove_prefix(text.starts_with('"') ? 1 : 0);
    if (text.size() < 5 || foldName(text.substr(0, 4)) != "sep=") {
        return std::nullopt;
    }
    const std::size_t index = delimiters.find(text[4]);
    return index == std::string_view::npos ? std::nullopt
                                           : std::optional(static_cast<Separator>(index));
}

/// How well a separator explains the first rows.
struct Fit {
    Separator separator = Separator::None;
    /// The rows of the usual width, if that is more than one cell.
    std::size_t evenRows = 0;
    /// All rows from the first of those on.
    std::size_t tableRows = 0;
    bool hasNumbers = false;
    /// Whether commas occur in numbers only, and the rows are not also plain CSV without a header.
    bool commasAreDecimal = false;
};

bool commasAreDecimal(const std::vector<Record>& records)
{
    const auto hasComma = [](std::string_view cell) { return cell.find(',') != cell.npos; };
    const auto inText = [&](std::string_view cell) {
        return hasComma(cell) && !cellNumber(cell, DecimalMark::Comma);
    };
    return !records.empty() && (records[0].cells.size() > 1 || !hasComma(records[0].cells[0])) &&
           std::ranges::none_of(records, [&](const Record& record) {
               return std::ranges::any_of(record.cells, inText);
           });
}

Fit fitOf(std::string_view text, Separator separator)
{
    RecordReader reader(text, separator);
    const std::vector<Record> records = reader.take(sampleSize);
    const std::size_t width = usualWidth(records);
    Fit fit{.separator = separator, .commasAreDecimal = commasAreDecimal(records)};
    for (const Record& record : records) {
        if (width > 1 && record.cells.size() == width) {
            ++fit.evenRows;
            fit.hasNumbers = fit.hasNumbers || std::ranges::any_of(record.cells, isNumberText);
        }
        fit.tableRows += fit.evenRows > 0 ? 1 : 0;
    }
    return fit;
}

/// Whether the text is one name above numbers that have spaces in them, such as 1 200 or 5 %.
bool isColumnOfSpacedNumbers(std::string_view text)
{
    RecordReader lineReader(text, Separator::None);
    const std::vector<Record> lines = lineReader.take(sampleSize);
    if (lines.size() < 2 || splitWords(lines[0].cells[0]).size() > 1) {
        return false;
    }
    return std::all_of(lines.begin() + 1, lines.end(), [](const Record& line) {
        return isGapText(line.cells[0]) || isNumberText(line.cells[0]);
    });
}

} // namespace

std::size_t Record::filledCount() const
{
    return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, std::string_view()));
}

RecordReader::RecordReader(std::string_view text, Separator separator)
    : m_text(text), m_separator(separator),
      m_delimiter(separator < Separator::Spaces ? delimiters[static_cast<std::size_t>(separator)]
                                                : '\n')
{
    if (declaredSeparator(text)) {
        m_at = std::min(text.find('\n'), text.size());
    }
}

Result<bool> RecordReader::next(Record& record) &
{
    while (m_at < m_text.size()) {
        const std::size_t start = m_at;
        record.line = m_line;
        if (const Result<void> read = readLine(record); !read) {
            m_at = start;
            m_line = record.line;
            return fail(read.error());
        }
        const bool loneQuotedGap = m_separator == Separator::None && m_text[start] == '"';
        if (record.filledCount() > 0 || loneQuotedGap) {
            return true;
        }
    }
    return false;
}

std::vector<Record> RecordReader::take(std::size_t count) &
{
    std::vector<Record> records;
    for (Record record; records.size() < count && next(record).value_or(false);) {
        records.push_back(record);
    }
    return records;
}

Result<void> RecordReader::readLine(Record& record)
{
    record.cells.clear();
    for (bool more = true; more;) {
        if (record.cells.size() == mostColumns) {
            return fail("line {}: there are more than {} columns", record.line, mostColumns);
        }
        m_at = afterPadding(m_at);
        std::optional<std::string_view> cell;
        if (m_at < m_text.size() && m_text[m_at] == '"') {
            const auto quoted = quotedCell();
            ICR_TRY(quoted);
            cell = *quoted;
        }
        record.cells.push_back(withoutFormulaGuard(trim(cell ? *cell : plainCell())));
        m_at = afterPadding(m_at);
        more = m_at < m_text.size() && m_text[m_at] != '\n';
        if (!more || m_text[m_at] == m_delimiter) {
            ++m_at;
        }
    }
    ++m_line;
    return {};
}

/// Nothing if the quotes turn out to be part of a plain cell, as in `"Heart" study`.
Result<std::optional<std::string_view>> RecordReader::quotedCell()
{
    std::size_t close = m_text.find('"', m_at + 1);
    bool escaped = false;
    while (close != std::string_view::npos && m_text.substr(close).starts_with("\"\"")) {
        escaped = true;
        close = m_text.find('"', close + 2);
    }
    const std::string_view inner = m_text.substr(m_at + 1, close - m_at - 1);
    const auto lineEnds = static_cast<std::size_t>(std::ranges::count(inner, '\n'));
    const bool closed = close != std::string_view::npos &&
                        (endsCell(close + 1) || endsCell(afterPadding(close + 1)));
    if (!closed) {
        if (close == std::string_view::npos || lineEnds > 0) {
            return fail("line {}: a quotation mark is opened and not closed", m_line);
        }
        return std::nullopt;
    }
    m_at = close + 1;
    m_line += lineEnds;
    return escaped ? std::string_view(m_unescaped.emplace_back(replaceAll(inner, "\"\"", "\"")))
                   : inner;
}

std::string_view RecordReader::plainCell()
{
    const std::size_t start = m_at;
    while (!endsCell(m_at)) {
        ++m_at;
    }
    return m_text.substr(start, m_at - start);
}

bool RecordReader::endsCell(std::size_t at) const
{
    if (at >= m_text.size() || m_text[at] == m_delimiter || m_text[at] == '\n') {
        return true;
    }
    if (m_separator == Separator::WideSpaces) {
        return m_text.substr(at).starts_with("  ");
    }
    return m_separator == Separator::Spaces && (m_text[at] == ' ' || m_text[at] == '\t');
}

std::size_t RecordReader::afterPadding(std::size_t at) const
{
    while (at < m_text.size() && (m_text[at] == ' ' || m_text[at] == '\t') &&
           m_text[at] != m_delimiter) {
        ++at;
    }
    return at;
}

Separator detectSeparator(std::string_view text)
{
    if (const std::optional<Separator> declared = declaredSeparator(text)) {
        return *declared;
    }
    // A line with too many cells cannot be split to judge the fit, but its refusal must say so.
    const std::string_view firstLine = text.substr(0, text.find('\n'));
    for (std::size_t at = 0; at < delimiters.find(' '); ++at) {
        if (std::cmp_greater_equal(std::ranges::count(firstLine, delimiters[at]), mostColumns)) {
            return static_cast<Separator>(at);
        }
    }
    // On a tie the comma loses, because it is the likeliest to occur inside cells.
    Fit best;
    for (const Separator separator :
         {Separator::Tab, Separator::Semicolon, Separator::Comma, Separator::Pipe}) {
        const Fit fit = fitOf(text, separator);
        if (fit.evenRows > best.evenRows && 4 * fit.evenRows > fit.tableRows) {
            best = fit;
        }
    }
    const Fit spaces = fitOf(text, Separator::Spaces);
    if (best.evenRows > 0 && !(best.separator == Separator::Comma && spaces.commasAreDecimal)) {
        return best.separator;
    }
    // A space is as likely to be part of the names and levels of a single column.
    const auto isConvincing = [](const Fit& fit) {
        return (fit.hasNumbers && 2 * fit.evenRows >= fit.tableRows) ||
               (fit.evenRows > 1 && 5 * fit.evenRows >= 4 * fit.tableRows);
    };
    const Fit wide = fitOf(text, Separator::WideSpaces);
    if (isConvincing(wide) && wide.evenRows > spaces.evenRows) {
        return Separator::WideSpaces;
    }
    return isConvincing(spaces) && !isColumnOfSpacedNumbers(text) ? Separator::Spaces
                                                                  : Separator::None;
}

std::size_t usualWidth(const std::vector<Record>& records)
{
    std::map<std::size_t, std::size_t> counts;
    std::size_t usual = 1;
    for (const Record& record : records) {
        const std::size_t width = record.cells.size();
        if (width > 1 && ++counts[width] > counts[usual]) {
            usual = width;
        }
    }
    return usual;
}

} // namespace icr
