#include "core/data/TextTable.h"

#include "core/base/Text.h"

#include <algorithm>
#include <cassert>

namespace icr {

TextTable::TextTable(std::vector<std::string> names)
    : m_names(std::move(names)), m_columns(m_names.size())
{
}

void TextTable::appendRow(std::span<const std::string_view> cells)
{
    assert(cells.size() == m_columns.size());
    for (std::size_t column = 0; column < m_columns.size(); ++column) {
        Cells& stored = m_columns[column];
        stored.text += cells[column];
        stored.ends.push_back(static_cast<std::uint32_t>(stored.text.size()));
    }
}

void TextTable::removeColumn(std::size_t column)
{
    m_names.erase(m_names.begin() + static_cast<std::ptrdiff_t>(column));
    m_columns.erase(m_columns.begin() + static_cast<std::ptrdiff_t>(column));
}

void TextTable::keepRows(std::size_t first, std::size_t end)
{
    assert(first < end && end <= rowCount());
    for (Cells& cells : m_columns) {
        const std::uint32_t start = first == 0 ? 0 : cells.ends[first - 1];
        cells.ends.resize(end);
        cells.ends.erase(cells.ends.begin(),
                         cells.ends.begin() + static_cast<std::ptrdiff_t>(first));
        cells.text.resize(cells.ends.back());
        cells.text.erase(0, start);
        std::ranges::for_each(cells.ends, [&](std::uint32_t& own) { own -= start; });
    }
}

TextTable TextTable::only(std::size_t column) const
{
    TextTable one({m_names[column]});
    one.m_columns[0] = m_columns[column];
    one.m_decimalMark = m_decimalMark;
    return one;
}

std::optional<std::size_t> TextTable::findColumn(std::string_view name) const
{
    auto found = std::ranges::find(m_names, name);
    if (found == m_names.end()) {
        found = std::ranges::find(m_names, foldName(name), foldName);
    }
    if (found == m_names.end()) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - m_names.begin());
}

bool TextTable::isGap(std::size_t row, std::size_t column) const
{
    const std::string_view text = cell(row, column);
    return isGapText(text) && std::ranges::count(declared(column).notGaps, text) == 0;
}

std::optional<DecimalMark> TextTable::decimalMarkOf(std::size_t column) const
{
    if (m_decimalMark) {
        return m_decimalMark;
    }
    DecimalEvidence evidence;
    for (std::size_t row = 0; row < rowCount(); ++row) {
        evidence.add(cell(row, column));
    }
    if (evidence.point == 0 && evidence.comma == 0) {
        return std::nullopt;
    }
    return evidence.comma > evidence.point ? DecimalMark::Comma : DecimalMark::Point;
}

bool TextTable::hasComma() const
{
    return std::ranges::any_of(
        m_columns, [](const Cells& cells) { return cells.text.find(',') != std::string::npos; });
}

std::optional<DecimalMark> TextTable::detectDecimalMark() const
{
    const bool onePointSettlesIt = !hasComma();
    DecimalEvidence evidence;
    for (std::size_t column = 0; column < columnCount(); ++column) {
        for (std::size_t row = 0; row < rowCount(); ++row) {
            evidence.add(cell(row, column));
            if (evidence.point > 0 && (onePointSettlesIt || evidence.comma > 0)) {
                return evidence.verdict();
            }
        }
    }
    return evidence.verdict();
}

} // namespace icr
