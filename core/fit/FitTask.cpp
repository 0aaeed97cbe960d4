#include "core/fit/FitTask.h"

#include "core/base/Text.h"
#include "core/fit/FitRows.h"

#include <algorithm>
#include <cmath>

namespace icr {

namespace {

/// Squares of larger numbers overflow.
constexpr double largestValue = 1e100;

Result<void> checkFittable(const Column& column)
{
    if (hasLevels(column.kind) && column.levels.size() > maxLevels) {
        return fail("column {} has {} different values, but a column of categories may have at "
                    "most {}",
                    quote(column.name), column.levels.size(), maxLevels);
    }
    if (std::ranges::any_of(column.values, [](double x) { return std::abs(x) > largestValue; })) {
        return fail("column {} has numbers beyond {}, which cannot be fitted; change its unit",
                    quote(column.name), largestValue);
    }
    return {};
}

} // namespace

Result<FitTask> prepareFit(const Column& column, std::span<const Column* const> parents,
                           const MechanismOptions& options)
{
    if (hasLevels(column.kind) && column.levels.size() < 2) {
        return fail("column {} has the same value in every row, so nothing can be learnt from it; "
                    "leave it out",
                    quote(column.name));
    }
    std::vector<const Column*> all{&column};
    all.insert(all.end(), parents.begin(), parents.end());
    for (const Column* one : all) {
        ICR_TRY(checkFittable(*one));
    }
    FitTask task{.rows = usableRows(all), .trends = options.trends};
    if (task.rows.size() < fewestRowsToFit) {
        return fail("only {} rows have a value for {}{}, and a fit needs {}", task.rows.size(),
                    quote(column.name), parents.empty() ? "" : " and all of its causes",
                    fewestRowsToFit);
    }
    task.rows = shuffledByValues(std::move(task.rows), all);
    if (!hasLevels(column.kind)) {
        task.domain = options.domain ? *options.domain : domainOf(column);
    }
    task.trends.resize(parents.size());
    for (std::size_t at = 0; at < parents.size(); ++at) {
        if (!canHaveTrend(parents[at]->kind, column.kind)) {
            task.trends[at] = Trend::Free;
        }
    }
    return task;
}

} // namespace icr
