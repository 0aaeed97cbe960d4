#include "core/fit/FitRows.h"

#include "core/base/Random.h"
#include "core/data/Extremes.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>

namespace icr {
namespace {

constexpr std::size_t foldCount = 5;

} // namespace

std::vector<std::size_t> usableRows(std::span<const Column* const> columns)
{
    std::vector<std::size_t> rows(columns.front()->values.size());
    std::iota(rows.begin(), rows.end(), std::size_t{0});
    for (const Column* column : columns) {
        std::erase_if(rows, [column, usual = usualRangeOf(*column)](std::size_t row) {
            return isGap(column->values[row]) || usual.excludes(column->values[row]);
        });
    }
    return rows;
}

std::vector<std::size_t> atMost(std::size_t most, std::vector<std::size_t> rows)
{
    if (rows.size() > most) {
        Random(Seed{0}).shuffle(rows);
        rows.resize(most);
        std::ranges::sort(rows);
    }
    return rows;
}

std::vector<std::size_t> shuffledByValues(std::vector<std::size_t> rows,
                                          std::vector<const Column*> columns)
{
    std::ranges::sort(columns, {}, &Column::name);
    std::ranges::stable_sort(rows, [&](std::size_t a, std::size_t b) {
        for (const Column* column : columns) {
            if (column->values[a] != column->values[b]) {
                return column->values[a] < column->values[b];
            }
        }
        return false;
    });
    Random(Seed{0}).shuffle(rows);
    return rows;
}

FoldedRows::FoldedRows(const Column& column, std::span<const Column* const> parents,
                       std::span<const std::size_t> chosen, std::size_t most)
{
    std::array<std::vector<std::size_t>, foldCount> folds;
    std::unordered_map<std::size_t, std::size_t> foldOfRow;
    for (const std::size_t row : chosen.first(std::min(most, chosen.size()))) {
        folds[foldOfRow.try_emplace(row, foldOfRow.size() % foldCount).first->second].push_back(
            row);
    }
    for (const std::vector<std::size_t>& fold : folds) {
        rows.insert(rows.end(), fold.begin(), fold.end());
        foldEnds.push_back(rows.size());
    }
    response = gather(column, rows);
    for (const Column* parent : parents) {
        predictors.push_back(gather(*parent, rows));
    }
}

Column gather(const Column& column, std::span<const std::size_t> rows)
{
    Column result{column.name, column.kind, column.levels, std::vector<double>(rows.size()),
                  column.fileCodes};
    std::ranges::transform(rows, result.values.begin(),
                           [&](std::size_t row) { return column.values[row]; });
    return result;
}

} // namespace icr
