#include "core/io/tables/CsvWriter.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

#include <cmath>

namespace icr {
namespace {

/// Text that already looks guarded is guarded again, so that reading gives it back unchanged.
bool needsGuard(std::string_view text)
{
    constexpr std::string_view formulaStarts = "=+-@\t\r";
    const std::size_t start = text.find_first_not_of('\'');
    return start != std::string_view::npos &&
           formulaStarts.find(text[start]) != std::string_view::npos &&
           !parseNumber(text.substr(start));
}

} // namespace

CsvWriter& CsvWriter::text(std::string_view value)
{
    const std::string cell = (needsGuard(value) ? "'" : "") + std::string(value);
    // Other programs' separators are quoted too, so that none of them mistakes the file for its
    // own.
    if (cell.find_first_of(",;|\t\"\n\r") == std::string::npos && trim(cell) == cell) {
        return append(cell);
    }
    return append('"' + replaceAll(cell, "\"", "\"\"") + '"');
}

CsvWriter& CsvWriter::texts(const std::vector<std::string>& values)
{
    for (const std::string& value : values) {
        text(value);
    }
    return *this;
}

CsvWriter& CsvWriter::number(double value)
{
    return std::isfinite(value) ? append(formatNumber(value)) : blank();
}

CsvWriter& CsvWriter::exact(double value)
{
    return std::isfinite(value) ? append(formatExact(value)) : blank();
}

CsvWriter& CsvWriter::blank()
{
    return append({});
}

CsvWriter& CsvWriter::endRow()
{
    // A single empty cell would read as no row at all.
    if (m_cellsInRow == 1 && (m_text.empty() || m_text.back() == '\n')) {
        m_text += "\"\"";
    }
    m_text += '\n';
    m_cellsInRow = 0;
    return *this;
}

CsvWriter& CsvWriter::append(std::string_view cell)
{
    if (m_cellsInRow++ > 0) {
        m_text += ',';
    }
    m_text += cell;
    return *this;
}

std::string_view withoutFormulaGuard(std::string_view cell)
{
    return cell.starts_with('\'') && needsGuard(cell) ? cell.substr(1) : cell;
}

} // namespace icr
