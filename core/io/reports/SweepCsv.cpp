#include "core/io/reports/SweepCsv.h"

#include "core/io/tables/CsvWriter.h"

namespace icr {

std::string sweepCsv(const SearchSweep& sweep)
{
    CsvWriter csv;
    csv.texts({sweep.request.setting->key, "seed", "generations_run", "evaluations", "hypervolume",
               "cost", "best_cost", "excess", "best_is_proven"})
        .endRow();
    for (const SweepRun& run : sweep.runs) {
        csv.number(run.value)
            .number(static_cast<double>(run.seed))
            .number(static_cast<double>(run.generations))
            .number(static_cast<double>(run.evaluations))
            .number(run.hypervolume)
            .number(run.cost.value_or(gap))
            .number(sweep.best.cost)
            .number(sweep.best.excessOf(run.cost.value_or(gap)))
            .number(sweep.best.isProven ? 1 : 0)
            .endRow();
    }
    return csv.str();
}

} // namespace icr
