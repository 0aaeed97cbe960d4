#include "core/checks/Misfit.h"

#include "core/checks/ResidualTrees.h"
#include "core/fit/FitRows.h"
#include "core/fit/NumericResponse.h"
#include "core/fit/RowPredictor.h"
#include "core/project/document/GapFilling.h"
#include "core/project/document/ModelColumns.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace icr {

namespace {

constexpr std::size_t mostChallengedRows = 10'000;
constexpr std::size_t fewestChallengedRows = 100;
constexpr std::size_t mostChallengedLevels = 4;
/// The gain must be so many standard errors, and this much for each row.
constexpr double clearGain = 2.5;
constexpr double noticeableGain = 0.001;
/// Of R². What such an equation leaves over is rounding, or matters no more.
constexpr double allButExact = 0.998;

/// One way in which an equation can be off, with the codes for too much and too little of it.
struct Aspect {
    std::vector<Derivatives> derivatives;
    DiagnosticCode more;
    DiagnosticCode less;
    std::string level;
};

std::vector<Aspect> aspectsOfLevels(const Model& model, NodeId node, const Matrix& chances,
                                    const std::vector<double>& codes)
{
    std::vector<double> levels(chances.columns());
    std::iota(levels.begin(), levels.end(), 0.0);
    std::ranges::stable_sort(levels, std::greater(),
                             [&](double level) { return std::ranges::count(codes, level); });
    levels = levels.size() == 2 ? std::vector{1.0} : levels;
    levels.resize(std::min(levels.size(), mostChallengedLevels));

    std::vector<Aspect> aspects;
    for (const double level : levels) {
        aspects.push_back({{},
                           DiagnosticCode::MisfitMoreOften,
                           DiagnosticCode::MisfitLessOften,
                           model.format(node, level)});
        for (std::size_t row = 0; row < codes.size(); ++row) {
            const double chance = chances(row, static_cast<std::size_t>(level));
            // The floor keeps a few surprises among near certainties from counting as proof.
            aspects.back().derivatives.push_back(
                {(codes[row] == level ? 1 : 0) - chance, std::max(chance * (1 - chance), 0.01), 1});
        }
    }
    return aspects;
}

/// The first two Legendre polynomials of the noise's rank, as in Neyman's smooth test.
std::vector<Aspect> aspectsOfNoise(const std::vector<double>& noise,
                                   std::span<const double> weights)
{
    std::vector<std::size_t> order(noise.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    Random(Seed{0}).shuffle(order);
    std::ranges::stable_sort(order, {}, [&](std::size_t row) { return noise[row]; });
    const std::vector<Derivatives> blank(noise.size(), {0, 1, 1});
    std::vector<Aspect> aspects{
        {blank, DiagnosticCode::MisfitHigher, DiagnosticCode::MisfitLower},
        {blank, DiagnosticCode::MisfitWider, DiagnosticCode::MisfitNarrower}};
    const double total = totalWeight(weights, order.size());
    double below = 0;
    for (const std::size_t row : order) {
        const double x = (2 * below + weightIn(weights, row)) / total - 1;
        below += weightIn(weights, row);
        aspects[0].derivatives[row].gradient = std::sqrt(3.0) * x;
        aspects[1].derivatives[row].gradient = std::sqrt(5.0) * (3 * x * x - 1) / 2;
    }
    return aspects;
}

/// Without those that a later one narrows, and with those of one parent together.
std::vector<Comparison> comparisonsOf(std::vector<RowCondition> where,
                                      std::span<const NodeId> parents, const Model& model)
{
    using enum Comparison::Kind;
    std::ranges::stable_sort(where, {},
                             [&](const RowCondition& own) { return parents[own.predictor]; });
    std::vector<Comparison> comparisons;
    for (auto condition = where.begin(); condition != where.end(); ++condition) {
        const auto narrows = [&](const RowCondition& later) {
            return later.predictor == condition->predictor &&
                   (later.test == Is || (later.test == condition->test && later.test != IsNot));
        };
        const NodeId parent = parents[condition->predictor];
        const bool isOtherOfTwo =
            condition->test == IsNot && model.kind(parent) == ValueKind::Binary;
        if (std::none_of(condition + 1, where.end(), narrows)) {
            comparisons.push_back(
                {model.name(parent), isOtherOfTwo ? Is : condition->test,
                 model.format(parent, isOtherOfTwo ? 1 - condition->value : condition->value, 3)});
        }
    }
    return comparisons;
}

} // namespace

bool isOnTheWay(const Model& model, NodeId node)
{
    return (node == model.outcome() || model.role(node) == CausalRole::Cause) &&
           !model.graph().parents(node).empty() && !model.definition(node).computed &&
           !model.hasHiddenCause(node);
}

std::optional<Misfit> findMisfit(const Model& model, NodeId node,
                                 const PerNode<const Column*>& columns, const Weighting& ofTable,
                                 const std::stop_token& stop)
{
    const std::vector<const Column*> needed = columnsOfEquation(columns, model, node);
    const std::vector<std::size_t> rows =
        atMost(mostChallengedRows, usableRows(needed), needed, ofTable);
    const Weighting weighting = weightingOfRows(ofTable, rows, needed);
    const std::vector<double> weights = rowWeights(weighting);
    const std::vector<NodeId>& parents = model.graph().parents(node);
    if (rows.size() < fewestChallengedRows || parents.empty()) {
        return std::nullopt;
    }
    RowPredictor predictor(model, node, columns, rows);
    if (model.levels(node).empty() &&
        explainedVariance(gather(*columns[node], rows).values,
                          predictor.expected().value_or(Matrix(rows.size(), 1)).release()) >
            allButExact) {
        return std::nullopt;
    }
    const auto aspects =
        model.levels(node).empty()
            ? predictor.noise(Seed{0}).map(
                  [&](const std::vector<double>& noise) { return aspectsOfNoise(noise, weights); })
            : predictor.expected().map([&](const Matrix& chances) {
                  return aspectsOfLevels(model, node, chances, gather(*columns[node], rows).values);
              });
    if (!aspects) {
        return std::nullopt;
    }
    std::vector<Column> predictors(parents.size());
    std::ranges::transform(parents, predictors.begin(),
                           [&](NodeId parent) { return gather(*columns[parent], rows); });
    const ResidualTrees trees(predictors);

    std::optional<Misfit> worst;
    for (const Aspect& aspect : *aspects) {
        const TreeFinding finding = trees.challenge(aspect.derivatives, weighting, stop);
        const double gain = finding.gain / totalWeight(weights, rows.size());
        if (finding.zScore > clearGain && gain > (worst ? worst->gain : noticeableGain) &&
            !finding.where.empty()) {
            worst = {node, gain,
                     warning(finding.tooLow ? aspect.more : aspect.less, {model.name(node)},
                             {aspect.level})};
            worst->finding.where = comparisonsOf(finding.where, parents, model);
        }
    }
    return worst;
}

Result<std::vector<Misfit>> findMisfits(const Project& project, const Model& model,
                                        const FitControl& control)
{
    const auto filled = FilledColumns::of(project, model, control.stop);
    ICR_TRY(filled);
    const PerNode<const Column*>& columns = **filled;
    std::vector<std::optional<Misfit>> results(model.size());
    forEachCounted(model.size(), control, [&](std::size_t at) {
        if (isOnTheWay(model, nodeAt(at))) {
            results[at] =
                findMisfit(model, nodeAt(at), columns, project.table->weighting, control.stop);
        }
    });
    if (control.stop.stop_requested()) {
        return failAsCancelled();
    }
    std::vector<Misfit> misfits;
    for (std::optional<Misfit>& result : results) {
        if (result) {
            misfits.push_back(*std::move(result));
        }
    }
    return misfits;
}

} // namespace icr
