#pragma once

#include "core/data/Cells.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace icr {

/// A value as a file of Stata, SPSS or SAS stores it, and what it means.
struct ValueLabel {
    std::string code;
    std::string label;
};

/// What a file says about a column beside its cells.
struct ColumnDeclaration {
    std::string label;
    /// In their order, if the cells are levels. Some may not occur.
    std::vector<std::string> levels;
    bool ordered = false;
    /// In the order of their codes. The cells are the labels if there are levels, and else codes.
    std::vector<ValueLabel> valueLabels;
    /// Cells such as NA that are levels here.
    std::vector<std::string> notGaps;
    /// What the numbers are measured in, such as "mg/dL".
    std::string unit;
    /// Whether the file weighs its rows by this column.
    bool isWeight = false;
};

/// Named columns of cells as a file spells them. Each column holds under 4 GB of text.
class TextTable {
public:
    TextTable() = default;
    explicit TextTable(std::vector<std::string> names);

    /// Takes one cell for each column.
    void appendRow(std::span<const std::string_view> cells);
    void removeColumn(std::size_t column);
    /// Drops all rows but those from `first` to before `end`.
    void keepRows(std::size_t first, std::size_t end);
    /// A table of that column alone.
    TextTable only(std::size_t column) const;
    bool hasSameCells(std::size_t a, std::size_t b) const
    {
        return m_columns[a].text == m_columns[b].text && m_columns[a].ends == m_columns[b].ends;
    }
    /// By the first column of a table with as many rows.
    void replaceColumn(std::size_t column, TextTable other)
    {
        m_columns[column] = std::move(other.m_columns.front());
    }
    /// Likewise.
    void appendColumn(TextTable other)
    {
        m_names.push_back(std::move(other.m_names.front()));
        m_columns.push_back(std::move(other.m_columns.front()));
    }
    void rename(std::size_t column, std::string name) { m_names[column] = std::move(name); }

    void declare(std::size_t column, ColumnDeclaration declaration)
    {
        m_columns[column].declaration = std::move(declaration);
    }
    const ColumnDeclaration& declared(std::size_t column) const
    {
        return m_columns[column].declaration;
    }

    const std::vector<std::string>& names() const { return m_names; }
    std::size_t columnCount() const { return m_names.size(); }
    std::size_t rowCount() const { return m_columns.empty() ? 0 : m_columns[0].ends.size(); }

    /// Valid until the table changes.
    std::string_view cell(std::size_t row, std::size_t column) const
    {
        const Cells& cells = m_columns[column];
        const std::uint32_t start = row == 0 ? 0 : cells.ends[row - 1];
        return {cells.text.data() + start, cells.ends[row] - start};
    }

    bool isGap(std::size_t row, std::size_t column) const;

    /// The column with this name, or else the first whose name folds to the same key.
    std::optional<std::size_t> findColumn(std::string_view name) const;

    /// The mark of all numbers in the table. If there is none, each column is judged by itself.
    std::optional<DecimalMark> decimalMark() const { return m_decimalMark; }
    void setDecimalMark(std::optional<DecimalMark> mark) { m_decimalMark = mark; }

    /// The table's mark, or else the one that more of the column's cells need.
    std::optional<DecimalMark> decimalMarkOf(std::size_t column) const;

    /// The decimal mark that the cells show, or nothing if they leave it open or disagree.
    std::optional<DecimalMark> detectDecimalMark() const;
    bool hasComma() const;

private:
    struct Cells {
        std::string text;
        std::vector<std::uint32_t> ends;
        ColumnDeclaration declaration;
    };

    std::vector<std::string> m_names;
    std::vector<Cells> m_columns;
    std::optional<DecimalMark> m_decimalMark;
};

} // namespace icr
