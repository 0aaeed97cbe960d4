#include "core/data/TableText.h"

#include "core/base/Numbers.h"
#include "core/data/FileCodes.h"

namespace icr {

std::string cellText(const Column& column, std::size_t row)
{
    const double value = column.values[row];
    return isGap(value)             ? std::string()
           : hasLevels(column.kind) ? column.levels[static_cast<std::size_t>(value)]
                                    : formatExact(value);
}

TextTable textOf(const Table& table)
{
    std::vector<std::string> cells(table.columns.size());
    std::ranges::transform(table.columns, cells.begin(), &Column::name);
    TextTable text(cells);
    text.setDecimalMark(DecimalMark::Point);
    for (std::size_t at = 0; at < table.columns.size(); ++at) {
        text.declare(at, {.valueLabels = valueLabelsOf(table.columns[at])});
    }
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        std::ranges::transform(table.columns, cells.begin(),
                               [&](const Column& column) { return cellText(column, row); });
        text.appendRow(std::vector<std::string_view>(cells.begin(), cells.end()));
    }
    return text;
}

} // namespace icr
