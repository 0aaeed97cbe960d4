#include "core/sensitivity/MeasuredCauses.h"

#include "core/data/Summary.h"
#include "core/fit/FitRows.h"
#include "core/fit/RowPredictor.h"
#include "core/project/document/ModelColumns.h"

#include <deque>
#include <numeric>

namespace icr {

namespace {

constexpr std::size_t rowsToMeasureOn = 1000;

/// For each row: a number's mean, or the log-odds of any level but the first.
std::vector<double> scoresOfRows(const Model& model, NodeId node,
                                 const PerNode<const Column*>& columns,
                                 std::span<const std::size_t> rows)
{
    const Matrix expected =
        RowPredictor(model, node, columns, rows).expected().value_or(Matrix(rows.size(), 1));
    std::vector<double> scores(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const double first = std::clamp(expected(row, 0), 1e-9, 1 - 1e-9);
        scores[row] = expected.columns() == 1 ? expected(row, 0) : std::log((1 - first) / first);
    }
    return scores;
}

/// How far the score moves if the cause takes another row's value tells the standard deviation of
/// its term.
double strengthOf(NodeId cause, NodeId effect, const Model& model, PerNode<const Column*> columns,
                  const Weighting& weighting)
{
    const std::vector<std::size_t> chosen =
        rowsOfEquation(columns, model, effect, rowsToMeasureOn, weighting);
    if (!model.graph().hasEdge({cause, effect}) || chosen.size() < 2) {
        return 0;
    }
    // A heavy row comes several times, and each time its cause takes another value.
    std::deque<Column> gathered;
    for (const NodeId node : model.graph().nodes()) {
        if (columns[node] != nullptr) {
            columns[node] = &gathered.emplace_back(gather(*columns[node], chosen));
        }
    }
    std::vector<std::size_t> rows(chosen.size());
    std::iota(rows.begin(), rows.end(), std::size_t{0});
    const std::vector<double> scores = scoresOfRows(model, effect, columns, rows);
    std::vector<std::size_t> others = rows;
    Random(Seed{0}).shuffle(others);
    Column shuffled = *columns[cause];
    std::vector<double> residuals;
    for (std::size_t at = 0; at < rows.size(); ++at) {
        shuffled.values[rows[at]] = columns[cause]->values[others[at]];
        residuals.push_back(columns[effect]->values[rows[at]] - scores[at]);
    }
    columns[cause] = &shuffled;
    std::vector<double> moves = scoresOfRows(model, effect, columns, rows);
    std::ranges::transform(moves, scores, moves.begin(), std::minus());
    const double deviation = summarize(moves).deviation / std::sqrt(2.0);
    return hasLevels(model.kind(effect))
               ? deviation
               : deviation / std::hypot(deviation, summarize(residuals).scale());
}

} // namespace

std::vector<MeasuredCause> measuredCauses(const Project& ordinary, NodeId step)
{
    std::vector<MeasuredCause> measured;
    const auto model = buildModel(ordinary);
    const auto columns = model.and_then([&](const Model& own) { return columnsOf(ordinary, own); });
    for (const NodeId cause :
         columns ? model->graph().parents(model->outcome()) : std::vector<NodeId>()) {
        if (cause != step && (*columns)[cause] != nullptr) {
            measured.push_back(
                {cause,
                 {strengthOf(cause, step, *model, *columns, ordinary.table->weighting),
                  strengthOf(cause, model->outcome(), *model, *columns,
                             ordinary.table->weighting)}});
        }
    }
    std::ranges::stable_sort(measured, std::greater(),
                             [](const MeasuredCause& own) { return own.strengths.onOutcome; });
    return measured;
}

} // namespace icr
