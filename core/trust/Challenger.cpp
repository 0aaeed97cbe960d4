#include "core/trust/Challenger.h"

#include "core/base/Text.h"
#include "core/learn/FitRows.h"
#include "core/learn/NumericResponse.h"
#include "core/learn/ResidualTrees.h"
#include "core/project/document/ModelColumns.h"
#include "core/trust/RowPredictor.h"

#include <algorithm>
#include <cmath>
#include <map>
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

/// One way in which an equation can be off, with the words for too much and too little of it.
struct Aspect {
    Leftovers leftovers;
    std::string more;
    std::string less;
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
        const std::string name = quote(model.format(node, level));
        aspects.push_back({{}, "is " + name + " more often", "is " + name + " less often"});
        for (std::size_t row = 0; row < codes.size(); ++row) {
            const double chance = chances(row, static_cast<std::size_t>(level));
            aspects.back().leftovers.slopes.push_back((codes[row] == level ? 1 : 0) - chance);
            // The floor keeps a few surprises among near certainties from counting as proof.
            aspects.back().leftovers.variances.push_back(std::max(chance * (1 - chance), 0.01));
        }
    }
    return aspects;
}

/// The first two Legendre polynomials of the noise's rank, as in Neyman's smooth test.
std::vector<Aspect> aspectsOfNoise(const std::vector<double>& noise)
{
    std::vector<std::size_t> order(noise.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    Random(Seed{0}).shuffle(order);
    std::ranges::stable_sort(order, {}, [&](std::size_t row) { return noise[row]; });
    const Leftovers blank{std::vector<double>(noise.size()), std::vector<double>(noise.size(), 1)};
    std::vector<Aspect> aspects{{blank, "is higher", "is lower"},
                                {blank, "varies more", "varies less"}};
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        const double x = static_cast<double>(2 * rank + 1) / static_cast<double>(order.size()) - 1;
        aspects[0].leftovers.slopes[order[rank]] = std::sqrt(3.0) * x;
        aspects[1].leftovers.slopes[order[rank]] = std::sqrt(5.0) * (3 * x * x - 1) / 2;
    }
    return aspects;
}

std::string placeInWords(const std::vector<RowCondition>& where, std::span<const NodeId> parents,
                         const Model& model)
{
    using Test = RowCondition::Test;
    std::map<NodeId, std::string> parts;
    for (auto condition = where.begin(); condition != where.end(); ++condition) {
        auto [predictor, test, value] = *condition;
        const auto narrows = [&](const RowCondition& later) {
            return later.predictor == condition->predictor &&
                   (later.test == Test::Is ||
                    (later.test == condition->test && later.test != Test::IsNot));
        };
        const NodeId parent = parents[predictor];
        if (test == Test::IsNot && model.kind(parent) == ValueKind::Binary) {
            test = Test::Is;
            value = 1 - value;
        }
        constexpr std::array<std::string_view, 4> tests{"at most", "above", "", "not"};
        if (std::none_of(condition + 1, where.end(), narrows)) {
            const std::string words = fmt::format("{} {}", tests[static_cast<std::size_t>(test)],
                                                  model.format(parent, value, 3));
            std::string& part = parts[parent];
            part += part.empty() ? fmt::format("{} is {}", quote(model.name(parent)), trim(words))
                                 : " but " + std::string(trim(words));
        }
    }
    std::string text;
    for (const auto& [parent, part] : parts) {
        text += (text.empty() ? "" : " and ") + part;
    }
    return text;
}

} // namespace

bool isOnTheWay(const Model& model, NodeId node)
{
    return (node == model.outcome() || model.role(node) == CausalRole::Cause) &&
           !model.graph().parents(node).empty() && !model.definition(node).computed &&
           !model.hasHiddenCause(node);
}

std::optional<Misfit> challengeEquation(const Model& model, NodeId node,
                                        const PerNode<const Column*>& columns,
                                        const std::stop_token& stop)
{
    const std::vector<std::size_t> rows = rowsOfEquation(columns, model, node, mostChallengedRows);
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
            ? predictor.noise(Seed{0}).map(aspectsOfNoise)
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
        const TreeFinding finding = trees.challenge(aspect.leftovers, stop);
        const double gain = finding.gain / static_cast<double>(rows.size());
        if (finding.clarity > clearGain && gain > (worst ? worst->gain : noticeableGain) &&
            !finding.where.empty()) {
            worst = {node, gain,
                     fmt::format("where {}, {} {} than the equation expects",
                                 placeInWords(finding.where, parents, model),
                                 quote(model.name(node)),
                                 finding.tooLow ? aspect.more : aspect.less)};
        }
    }
    return worst;
}

Result<std::vector<Misfit>> challengeEquations(const Project& project, const Model& model,
                                               const FitControl& control)
{
    const auto columns = columnsOf(project, model);
    ICR_TRY(columns);
    std::vector<std::optional<Misfit>> results(model.size());
    forEachCounted(model.size(), control, [&](std::size_t at) {
        if (isOnTheWay(model, nodeAt(at))) {
            results[at] = challengeEquation(model, nodeAt(at), *columns, control.stop);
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

std::string describe(const Misfit& misfit, const Model& model)
{
    return fmt::format("The equation of {} misses something: {}.", quote(model.name(misfit.node)),
                       misfit.where);
}

} // namespace icr
