#pragma once

#include "core/base/Inquiry.h"
#include "core/data/TextTable.h"

#include <functional>

namespace icr {

/// One column's cells while they are cleaned, with a count of what they hold.
class ColumnCells {
public:
    /// A cell's text, with the rows that have it.
    struct Spelling {
        std::string text;
        std::size_t rows = 0;
        std::size_t firstRow = 0;
    };

    ColumnCells(const TextTable& table, std::size_t column);

    /// Of that column alone.
    const TextTable& table() const { return m_table; }
    TextTable take() { return std::move(m_table); }
    const std::string& name() const { return m_table.names().front(); }
    const ColumnDeclaration& declared() const { return m_table.declared(0); }
    void declare(ColumnDeclaration declaration);

    /// What is neither a number nor a gap, sorted.
    const std::vector<Spelling>& words() const { return m_words; }
    /// The gaps that are not empty.
    const std::vector<Spelling>& gaps() const { return m_gaps; }
    std::size_t numberCount() const { return m_numberCount; }
    std::size_t wordCount() const;

    /// Gives the new text of each cell, or nothing to leave it.
    using Rewriting = std::function<std::optional<std::string>(std::string_view)>;
    /// Returns how many cells have changed.
    std::size_t rewrite(const Rewriting& rewriting);
    /// Of each cell that is this text in any letter case, or this number in any spelling.
    std::size_t replace(std::string_view value, const std::string& replacement);
    /// Carries out an answer that says what one value stands for.
    void follow(const Answer& answer);

    DecimalMark mark() const { return m_table.decimalMarkOf(0).value_or(DecimalMark::Point); }
    /// With the column's decimal mark.
    std::string toString(double number) const;

private:
    void count();

    TextTable m_table;
    std::vector<Spelling> m_words;
    std::vector<Spelling> m_gaps;
    std::size_t m_numberCount = 0;
};

} // namespace icr
