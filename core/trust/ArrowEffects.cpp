#include "core/trust/ArrowEffects.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/learn/EquationSampler.h"
#include "core/project/document/Variables.h"
#include "core/trust/ModelColumns.h"
#include "core/trust/RowPredictor.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace icr {

namespace {

constexpr std::size_t rowsToPlaceMovesBy = 5000;
constexpr std::uint64_t arrowStream = 0xa770;

/// Where a cause starts, and then each value that it may be moved to.
std::vector<double> movesOf(Column cause)
{
    std::vector<double>& values = cause.values;
    std::ranges::sort(values);
    if (cause.kind == ValueKind::Unordered) {
        std::vector<double> levels;
        std::ranges::unique_copy(values, std::back_inserter(levels));
        std::ranges::stable_sort(levels, std::greater(), [&](double level) {
            return std::ranges::equal_range(values, level).size();
        });
        return levels;
    }
    for (const std::size_t part : {4U, 20U}) {
        const double low = values[values.size() / part];
        const double high = values[values.size() - 1 - values.size() / part];
        if (low < high && !hasLevels(cause.kind)) {
            const double room = cause.kind == ValueKind::Whole ? 0 : (high - low) / 50;
            return {roundWithin(low, room), roundWithin(high, room)};
        }
    }
    return {values.front(), values.back()};
}

/// One for each level, or one for a number.
std::vector<double> meansWith(Change held, RowPredictor& predictor)
{
    const Matrix expected = predictor.expected(held).value_or(Matrix());
    std::vector<double> means;
    for (std::size_t column = 0; column < expected.columns(); ++column) {
        const double* own = expected.data() + column * expected.rows();
        means.push_back(std::accumulate(own, own + expected.rows(), 0.0) /
                        static_cast<double>(expected.rows()));
    }
    return means;
}

/// A gap where the equation is not defined.
double changeBetween(const std::vector<double>& before, const std::vector<double>& after,
                     std::optional<double> level)
{
    if (before.empty() || after.empty()) {
        return gap;
    }
    double change = 0;
    for (std::size_t at = 0; at < before.size(); ++at) {
        const auto code = static_cast<double>(at);
        change += (level                ? (code == *level ? 1 : 0)
                   : before.size() == 1 ? 1
                                        : code) *
                  (after[at] - before[at]);
    }
    return change;
}

std::optional<ArrowEffect> largestEffect(Edge edge, const std::vector<double>& moves,
                                         const Model& model, RowPredictor& predictor)
{
    std::vector<std::optional<double>> levels{
        model.kind(edge.effect) == ValueKind::Binary ? std::optional(1.0) : std::nullopt};
    if (model.kind(edge.effect) == ValueKind::Unordered) {
        levels.resize(model.levels(edge.effect).size());
        std::iota(levels.begin(), levels.end(), 0.0);
    }
    const std::vector<double> before = meansWith({edge.cause, moves.front()}, predictor);
    std::optional<ArrowEffect> largest;
    for (const double to : std::span(moves).subspan(1)) {
        const std::vector<double> after = meansWith({edge.cause, to}, predictor);
        for (const std::optional<double> level : levels) {
            const double change = changeBetween(before, after, level);
            if (to != moves.front() &&
                std::abs(change) > (largest ? std::abs(largest->change) : -1)) {
                largest = ArrowEffect{edge, moves.front(), to, level, change};
            }
        }
    }
    return largest;
}

Interval middleOf(std::vector<double> changes, double estimate)
{
    std::erase_if(changes, isGap);
    changes.push_back(estimate);
    std::ranges::sort(changes);
    const std::size_t beyond = (changes.size() - 1) / 40;
    return {std::min(estimate, changes[beyond]),
            std::max(estimate, changes[changes.size() - 1 - beyond])};
}

} // namespace

Result<std::vector<ArrowEffect>> measureArrows(const Project& project, const Model& model,
                                               NodeId node, const std::stop_token& stop)
{
    const auto columns = columnsOf(project, model);
    ICR_TRY(columns);
    const ProjectVariable& variable = project.variables[indexOf(node)];
    const std::vector<std::size_t> many = rowsOfEquation(*columns, model, node, rowsToPlaceMovesBy);
    const std::vector<std::size_t> rows = atMost(batchSize, many);
    std::vector<NodeId> parents =
        rows.empty() ? std::vector<NodeId>() : model.graph().parents(node);
    std::ranges::sort(parents);

    std::vector<ArrowEffect> effects;
    RowPredictor own(model, node, *columns, rows);
    for (const NodeId parent : parents) {
        if (const auto effect = largestEffect(
                {parent, node}, movesOf(gather(*(*columns)[parent], many)), model, own)) {
            effects.push_back(*effect);
            effects.back().trend = variable.fitted
                                       ? trendOf(variable, project.variables[indexOf(parent)].id)
                                       : Trend::Free;
        }
    }
    if (effects.empty() || !variable.fitted) {
        return effects;
    }

    const auto sampler =
        EquationSampler::of(*(*columns)[node], parentColumns(*columns, model, node),
                            fitOptionsOf(project, model, node, stop));
    ICR_TRY(sampler);
    std::vector<std::vector<double>> changes(effects.size());
    for (const std::string& equation :
         sampler->draw(posteriorDrawCount, derive(project.seed, arrowStream))) {
        const auto other = model.withEquations(std::array{Model::Replacement{node, equation}});
        if (!other || stop.stop_requested()) {
            continue;
        }
        RowPredictor predictor(*other, node, *columns, rows);
        for (std::size_t at = 0; at < effects.size(); ++at) {
            const ArrowEffect& effect = effects[at];
            changes[at].push_back(
                changeBetween(meansWith({effect.edge.cause, effect.from}, predictor),
                              meansWith({effect.edge.cause, effect.to}, predictor), effect.level));
        }
    }
    if (stop.stop_requested()) {
        return failAsCancelled();
    }
    for (std::size_t at = 0; at < effects.size(); ++at) {
        effects[at].interval = middleOf(std::move(changes[at]), effects[at].change);
    }
    return effects;
}

Result<std::vector<ArrowEffect>> measureAllArrows(const Project& project, const Model& model,
                                                  const FitControl& control)
{
    std::vector<Result<std::vector<ArrowEffect>>> parts(model.size(), failAsCancelled());
    forEachCounted(model.size(), control, [&](std::size_t at) {
        parts[at] = measureArrows(project, model, nodeAt(at), control.stop);
    });
    std::vector<ArrowEffect> effects;
    for (const auto& part : parts) {
        ICR_TRY(part);
        effects.insert(effects.end(), part->begin(), part->end());
    }
    return effects;
}

std::string describe(const ArrowEffect& effect, const Model& model)
{
    const auto [cause, node] = effect.edge;
    const auto size = [&](double change) {
        return formatNumber(roundToDigits(change * (effect.level ? 100 : 1), 2));
    };
    const std::string what = effect.level
                                 ? fmt::format("the chance that {} is {}", quote(model.name(node)),
                                               model.format(node, *effect.level))
                                 : quote(model.name(node));
    std::string text =
        fmt::format("Moving {} from {} to {} changes {} by {}{}{}", quote(model.name(cause)),
                    model.format(cause, effect.from, 6), model.format(cause, effect.to, 6), what,
                    effect.change > 0 ? "+" : "", size(effect.change),
                    effect.level                 ? " points"
                    : model.levels(node).empty() ? ""
                                                 : " levels");
    if (effect.interval) {
        text += fmt::format(" (95% interval: {} to {})", size(effect.interval->low),
                            size(effect.interval->high));
    }
    return text + (effect.isSignUnsure() ? ". Its sign is unsure." : ".");
}

} // namespace icr
