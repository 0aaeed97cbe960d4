#include "core/io/classifiers/ScorecardTable.h"
#include "core/base/Text.h"
#include "core/data/ColumnTyping.h"

namespace icr {

Result<std::vector<Scorecard::Row>> scorecardRowsOf(const TextTable& table)
{
    const bool named = table.findColumn("condition") && table.findColumn("points");
    if (!named && table.columnCount() != 2) {
        return fail("a scorecard needs the columns \"condition\" and \"points\", not {}",
                    quoteList(table.names()));
    }
    const std::size_t conditions = named ? *table.findColumn("condition") : 0;
    const auto points =
        readColumnAs(table, named ? *table.findColumn("points") : 1, ValueKind::Continuous, {});
    ICR_TRY(points);
    std::vector<Scorecard::Row> rows;
    for (const double own : points->values) {
        if (isGap(own)) {
            return fail("row {} has no points", rows.size() + 1);
        }
        rows.push_back({std::string(trim(table.cell(rows.size(), conditions))), own});
    }
    return rows;
}

} // namespace icr
