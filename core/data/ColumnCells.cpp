#include "core/data/ColumnCells.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>

namespace icr {

ColumnCells::ColumnCells(const TextTable& table, std::size_t column) : m_table(table.only(column))
{
    count();
}

void ColumnCells::declare(ColumnDeclaration declaration)
{
    const bool keepsOthers = declaration.notGaps != declared().notGaps;
    m_table.declare(0, std::move(declaration));
    if (keepsOthers) {
        count();
    }
}

std::size_t ColumnCells::wordCount() const
{
    return std::transform_reduce(m_words.begin(), m_words.end(), std::size_t{0}, std::plus(),
                                 [](const Spelling& word) { return word.rows; });
}

void ColumnCells::count()
{
    std::unordered_map<std::string_view, Spelling> seen;
    m_numberCount = 0;
    for (std::size_t row = 0; row < m_table.rowCount(); ++row) {
        if (const std::string_view cell = m_table.cell(row, 0); isNumberText(cell)) {
            ++m_numberCount;
        } else if (!cell.empty()) {
            ++seen.try_emplace(cell, Spelling{.firstRow = row}).first->second.rows;
        }
    }
    m_words.clear();
    m_gaps.clear();
    for (auto& [text, spelling] : seen) {
        spelling.text = text;
        (m_table.isGap(spelling.firstRow, 0) ? m_gaps : m_words).push_back(std::move(spelling));
    }
    std::ranges::sort(m_words, {}, &Spelling::text);
    std::ranges::sort(m_gaps, {}, &Spelling::text);
}

std::size_t ColumnCells::rewrite(const Rewriting& rewriting)
{
    TextTable result({name()});
    result.setDecimalMark(m_table.decimalMark());
    result.declare(0, declared());
    std::size_t changed = 0;
    for (std::size_t row = 0; row < m_table.rowCount(); ++row) {
        const std::string_view cell = m_table.cell(row, 0);
        const std::optional<std::string> text = cell.empty() ? std::nullopt : rewriting(cell);
        changed += text ? 1 : 0;
        result.appendRow(std::array{text ? std::string_view(*text) : cell});
    }
    if (changed > 0) {
        m_table = std::move(result);
        count();
    }
    return changed;
}

std::size_t ColumnCells::replace(std::string_view value, const std::string& replacement)
{
    const std::optional<double> number = parseNumber(trim(value));
    std::vector<std::string> spellings;
    for (const std::vector<Spelling>* list : {&m_words, &m_gaps}) {
        for (const Spelling& spelling : *list) {
            if (foldName(spelling.text) == foldName(value)) {
                spellings.push_back(spelling.text);
            }
        }
    }
    // Where the cells are a file's labels, a value may be named by its code.
    for (const ValueLabel& labelled : declared().valueLabels) {
        if (!declared().levels.empty() && number && parseNumber(labelled.code) == number) {
            spellings.push_back(labelled.label);
        }
    }
    return rewrite([&, own = mark()](std::string_view cell) {
        const bool isIt = cell == value || std::ranges::count(spellings, cell) > 0 ||
                          (number && cellNumber(cell, own) == number);
        return isIt ? std::optional(replacement) : std::nullopt;
    });
}

void ColumnCells::follow(const Answer& answer)
{
    if (answer.choice == Choice::Missing && !answer.values.empty()) {
        replace(answer.values[0], {});
    } else if (answer.choice == Choice::CountsAs && answer.values.size() == 2) {
        const std::optional<double> number = parseNumber(answer.values[1]);
        replace(answer.values[0], number ? toString(*number) : answer.values[1]);
    } else if (answer.choice == Choice::NotMissing && !answer.values.empty()) {
        ColumnDeclaration declaration = declared();
        for (const Spelling& spelling : m_gaps) {
            if (foldName(spelling.text) == foldName(answer.values[0])) {
                declaration.notGaps.push_back(spelling.text);
            }
        }
        declare(std::move(declaration));
    }
}

std::string ColumnCells::toString(double number) const
{
    return mark() == DecimalMark::Comma ? replaceAll(formatExact(number), ".", ",")
                                        : formatExact(number);
}

} // namespace icr
