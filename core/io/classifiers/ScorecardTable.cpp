#include "core/io/classifiers/ScorecardTable.h"
#include "core/base/Text.h"
#include "core/data/ColumnTyping.h"

namespace icr {

Result<std::vector<Scorecard::Row>> scorecardRowsOf(const TextTable& table)
{
    if (table.columnCount() != 2) {
        return fail("a scorecard has two columns, for the condition and its points, not {}",
                    table.columnCount());
    }
    const auto points = readColumnAs(table, 1, ValueKind::Continuous, {});
    ICR_TRY(points);
    std::vector<Scorecard::Row> rows;
    for (const double own : points->values) {
        if (isGap(own)) {
            return fail("row {} has no points", rows.size() + 1);
        }
        rows.push_back({std::string(trim(table.cell(rows.size(), 0))), own});
    }
    return rows;
}

} // namespace icr
