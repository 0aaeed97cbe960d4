#include "core/io/tables/Workbook.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Dates.h"
#include "core/io/files/Files.h"
#include "core/io/tables/TableLimits.h"

#include <algorithm>
#include <cmath>

namespace icr {

Result<void> Sheet::add(std::size_t row, std::size_t column, std::string_view text)
{
    constexpr std::size_t widestSheet = 16'384;
    if (trim(text).empty() || column >= widestSheet || row >= mostTableRows) {
        return {};
    }
    // A short shared string can be repeated without end.
    m_length += text.size();
    if (m_length > largestFile / 4) {
        return fail("its cells hold more than {} MB of text", largestFile >> 22U);
    }
    m_filledRows += m_cells.empty() || row != m_cells.back().row ? 1 : 0;
    m_width = std::max(m_width, column + 1);
    m_cells.push_back(
        {static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(column), std::string(text)});
    std::ranges::replace_if(
        m_cells.back().text, [](char c) { return isAscii(c) && c < ' ' && !isSpace(c); }, ' ');
    return checkTableSize(m_filledRows, m_width);
}

Result<void> Sheet::fillMerged()
{
    const std::size_t rows = m_filledRows;
    const std::size_t bottom = m_cells.empty() ? 0 : m_cells.back().row;
    for (std::size_t at = 0, count = m_cells.size(); at < count && !m_merged.empty(); ++at) {
        const Cell cell = m_cells[at];
        const auto merged = m_merged.extract({cell.row, cell.column});
        for (std::size_t row = cell.row + 1; merged && row <= std::min(merged.mapped(), bottom);
             ++row) {
            ICR_TRY(add(row, cell.column, cell.text));
            m_filledRows = rows;
        }
        ICR_TRY(checkTableSize(m_cells.size() / m_width, m_width));
    }
    return {};
}

std::string Sheet::csv() const
{
    std::vector<const Cell*> cells(m_cells.size());
    std::ranges::transform(m_cells, cells.begin(), [](const Cell& cell) { return &cell; });
    const auto place = [](const Cell* cell) { return std::pair(cell->row, cell->column); };
    std::ranges::stable_sort(cells, {}, place);
    cells.erase(std::ranges::unique(cells, {}, place).begin(), cells.end());

    std::string text;
    const std::size_t left = cells.empty() ? 0 : std::ranges::min(cells, {}, &Cell::column)->column;
    for (auto cell = cells.begin(); cell != cells.end();) {
        const std::uint32_t row = (*cell)->row;
        for (std::size_t column = left; column < m_width; ++column) {
            if (cell != cells.end() && (*cell)->row == row && (*cell)->column == column) {
                text += '"' + replaceAll((*cell++)->text, "\"", "\"\"") + '"';
            }
            text += column + 1 < m_width ? ',' : '\n';
        }
        if (cell != cells.end() && (*cell)->row > row + 1) {
            text += '\n';
        }
    }
    return text;
}

void NumberStyles::defineFormat(unsigned id, std::string_view code)
{
    // Quoted text, an escaped sign, a colour and a locale say nothing about the number.
    std::string letters;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const char c = code[at];
        if (c == '"' || c == '[') {
            const std::size_t end = std::min(code.find(c == '[' ? ']' : c, at + 1), code.size());
            const std::string within = foldName(code.substr(at + 1, end - at - 1));
            const bool isElapsed = c == '[' && within.find_first_not_of("hms") == std::string::npos;
            letters += isElapsed ? "h" : "";
            at = end;
        } else if (c == '\\' || c == '_' || c == '*') {
            ++at;
        } else {
            letters += c;
        }
    }
    letters = replaceAll(replaceAll(foldName(letters), "general", ""), "standard", "");
    const auto has = [&](const char* any) { return letters.find_first_of(any) != letters.npos; };
    m_formats[id] = has("dy")   ? Shows::Date
                    : has("hs") ? Shows::Time
                    : has("m")  ? Shows::Date
                    : has("%")  ? Shows::Percent
                                : Shows::Number;
}

NumberStyles::Shows NumberStyles::shownBy(unsigned formatId) const
{
    if (const auto own = m_formats.find(formatId); own != m_formats.end()) {
        return own->second;
    }
    // The built-in formats of ECMA-376, part 1, section 18.8.30, with the East Asian ones.
    const auto within = [&](unsigned low, unsigned high) {
        return formatId >= low && formatId <= high;
    };
    if (within(9, 10)) {
        return Shows::Percent;
    }
    if (within(18, 21) || within(32, 33) || within(45, 47)) {
        return Shows::Time;
    }
    return within(14, 22) || within(27, 36) || within(50, 58) ? Shows::Date : Shows::Number;
}

std::string NumberStyles::textOf(double number, std::size_t style) const
{
    if (!std::isfinite(number)) {
        return {};
    }
    const Shows shows = style < m_formatIds.size() ? shownBy(m_formatIds[style]) : Shows::Number;
    if (shows == Shows::Percent) {
        std::string digits = fmt::format("{:.12f}", 100 * number);
        digits.erase(digits.find_last_not_of('0') + 1);
        return digits.substr(0, digits.size() - (digits.ends_with('.') ? 1 : 0)) + '%';
    }
    return shows == Shows::Date   ? isoDate(number - m_dayOf1970)
           : shows == Shows::Time ? clockText(86'400 * number)
                                  : formatExact(number);
}

} // namespace icr
