#include "app/python/FrameColumns.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace icr::python {

void addNumbers(TextTable& table, const std::string& name, std::span<const double> values)
{
    TextTable column({name});
    for (const double value : values) {
        column.appendRow(
            std::array<std::string_view, 1>{std::isnan(value) ? "" : formatExact(value)});
    }
    table.appendColumn(std::move(column));
    table.setDecimalMark(DecimalMark::Point);
}

void addCells(TextTable& table, const std::string& name, std::span<const std::int64_t> codes,
              const std::vector<std::string>& texts, std::optional<bool> ordered)
{
    TextTable column({name});
    for (const std::int64_t code : codes) {
        column.appendRow(
            std::array{code < 0 ? "" : trim(texts.at(static_cast<std::size_t>(code)))});
    }
    if (ordered) {
        std::vector<std::string> levels;
        for (const std::string& text : texts) {
            if (!trim(text).empty() && std::ranges::count(levels, trim(text)) == 0) {
                levels.emplace_back(trim(text));
            }
        }
        column.declare(0, {.levels = levels, .ordered = *ordered, .notGaps = levels});
    }
    table.appendColumn(std::move(column));
    table.setDecimalMark(DecimalMark::Point);
}

} // namespace icr::python
