#include "core/io/tables/Workbook.h"

#include "core/base/Text.h"
#include "core/io/tables/TableLimits.h"

#include <algorithm>

namespace icr {

Result<void> Sheet::add(std::size_t row, std::size_t column, std::string_view text)
{
    constexpr std::size_t widestSheet = 16'384;
    if (trim(text).empty() || column >= widestSheet || row >= mostTableRows) {
        return {};
    }
    const Cell cell{static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(column),
                    std::string(text)};
    if (m_cells.empty() ||
        std::tie(cell.row, cell.column) > std::tie(m_cells.back().row, m_cells.back().column)) {
        m_filledRows += m_cells.empty() || cell.row > m_cells.back().row ? 1 : 0;
        m_width = std::max(m_width, column + 1);
        m_cells.push_back(cell);
    }
    return checkTableSize(m_filledRows, m_width);
}

std::string Sheet::csv() const
{
    std::string text;
    const std::size_t left =
        m_cells.empty() ? 0 : std::ranges::min(m_cells, {}, &Cell::column).column;
    for (auto cell = m_cells.begin(); cell != m_cells.end();) {
        const std::uint32_t row = cell->row;
        for (std::size_t column = left; column < m_width; ++column) {
            if (cell != m_cells.end() && cell->row == row && cell->column == column) {
                text += '"' + replaceAll(cell++->text, "\"", "\"\"") + '"';
            }
            text += column + 1 < m_width ? ',' : '\n';
        }
        if (cell != m_cells.end() && cell->row > row + 1) {
            text += '\n';
        }
    }
    return text;
}

} // namespace icr
