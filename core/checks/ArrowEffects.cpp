#include "core/checks/ArrowEffects.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Extremes.h"
#include "core/data/Summary.h"
#include "core/fit/EquationSampler.h"
#include "core/fit/RowPredictor.h"
#include "core/model/Compiler.h"
#include "core/model/Distribution.h"
#include "core/project/document/GapFilling.h"
#include "core/project/document/ModelColumns.h"
#include "core/project/document/OtherModels.h"
#include "core/project/document/Variables.h"
#include "core/recourse/confidence/StepEvidence.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace icr {

namespace {

constexpr std::size_t rowsToPlaceMovesBy = 5000;
/// A rarer level would mostly be the one that differs most by chance.
constexpr std::size_t fewestRowsOfMove = 30;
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
        const auto isRare = [&](double level) {
            return std::ranges::equal_range(values, level).size() < fewestRowsOfMove;
        };
        levels.erase(std::find_if(levels.begin() + std::min<std::ptrdiff_t>(2, std::ssize(levels)),
                                  levels.end(), isRare),
                     levels.end());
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

/// For each row. Empty where the equation is not defined.
std::vector<double> changesBetween(const Matrix& before, const Matrix& after,
                                   std::optional<double> level)
{
    std::vector<double> changes(std::min(before.rows(), after.rows()), 0);
    for (std::size_t at = 0; at < before.columns(); ++at) {
        const auto code = static_cast<double>(at);
        const double weight = level ? (code == *level ? 1 : 0) : before.columns() == 1 ? 1 : code;
        for (std::size_t row = 0; row < changes.size() && weight != 0; ++row) {
            changes[row] += weight * (after(row, at) - before(row, at));
        }
    }
    return changes;
}

Matrix expectedWith(NodeId cause, double value, RowPredictor& predictor)
{
    return predictor.expected(Change{cause, value}).value_or(Matrix());
}

std::vector<double> changesOf(const ArrowEffect& effect, RowPredictor& predictor)
{
    return changesBetween(expectedWith(effect.edge.cause, effect.from, predictor),
                          expectedWith(effect.edge.cause, effect.to, predictor), effect.level);
}

/// A gap if there are none.
double meanChange(const std::vector<double>& changes)
{
    return changes.empty() ? gap
                           : std::accumulate(changes.begin(), changes.end(), 0.0) /
                                 static_cast<double>(changes.size());
}

/// Those whose change is over a quarter of the usual size, and has the other sign than the mean.
double shareOpposed(const std::vector<double>& changes, double mean)
{
    const double clear = std::hypot(mean, summarize(changes).deviation) / 4;
    const auto count = std::ranges::count_if(
        changes, [&](double change) { return (mean < 0 ? change : -change) > clear; });
    return static_cast<double>(count) / static_cast<double>(changes.size());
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
    const Matrix before = expectedWith(edge.cause, moves.front(), predictor);
    std::optional<ArrowEffect> largest;
    for (const double to : std::span(moves).subspan(1)) {
        const Matrix after = expectedWith(edge.cause, to, predictor);
        for (const std::optional<double> level : levels) {
            const double change = meanChange(changesBetween(before, after, level));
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

void markUnshown(std::vector<ArrowEffect>& effects, const Project& project, const Model& model,
                 const std::map<Edge, double>& pValues)
{
    PerNode<ActionRule> rules;
    for (const ProjectVariable& variable : project.variables) {
        rules.append(variable.rule);
    }
    const std::set<Edge> unshown = unshownArrows(model, rules, pValues);
    for (ArrowEffect& effect : effects) {
        effect.shown = !unshown.contains(effect.edge);
    }
}

} // namespace

Result<std::vector<ArrowEffect>> measureArrows(const Project& project, const Model& model,
                                               NodeId node, const std::stop_token& stop)
{
    const auto filled = FilledColumns::of(project, model, stop);
    ICR_TRY(filled);
    const PerNode<const Column*>& columns = **filled;
    if (columns[node] == nullptr) {
        return {};
    }
    const ProjectVariable& variable = project.variables[indexOf(node)];
    const std::vector<std::size_t> many =
        rowsOfEquation(columns, model, node, rowsToPlaceMovesBy, project.table->weighting);
    const std::vector<std::size_t> rows = atMost(batchSize, many);
    std::vector<NodeId> parents =
        rows.empty() ? std::vector<NodeId>() : model.graph().parents(node);
    std::erase_if(parents, [&](NodeId parent) { return columns[parent] == nullptr; });
    std::ranges::sort(parents);

    std::vector<ArrowEffect> effects;
    RowPredictor ofMany(model, node, columns, many);
    RowPredictor ofFew(model, node, columns, rows);
    // The other equations see only a few rows. What those few say differently is taken out, and the
    // error of the many put in.
    std::vector<double> shifts;
    std::vector<double> errors;
    for (const NodeId parent : parents) {
        if (const auto found = largestEffect(
                {parent, node}, movesOf(gather(*columns[parent], many)), model, ofMany)) {
            ArrowEffect& effect = effects.emplace_back(*found);
            const std::vector<double> all = changesOf(effect, ofMany);
            effect.trend = variable.fitted
                               ? trendOf(variable, project.variables[indexOf(parent)].id)
                               : Trend::Free;
            effect.opposed = shareOpposed(all, effect.change);
            shifts.push_back(effect.change - meanChange(changesOf(effect, ofFew)));
            errors.push_back(summarize(all).deviation / std::sqrt(static_cast<double>(all.size())));
        }
    }
    if (effects.empty() || !variable.fitted || model.hasHiddenCause(node)) {
        return effects;
    }

    const auto sampler = samplerOf(project, model, node, stop);
    ICR_TRY(sampler);
    markUnshown(effects, project, model, testArrowsInto(node, model, *sampler));
    for (ArrowEffect& effect : effects) {
        effect.hasOneSlope = sampler->hasOneSlope(model.name(effect.edge.cause));
    }
    std::vector<std::vector<double>> changes(effects.size());
    Random random(project.seed);
    for (Expression& equation :
         sampler->draw(posteriorDrawCount, derive(project.seed, arrowStream))) {
        const auto other = model.withEquations({{node, std::move(equation)}});
        if (!other || stop.stop_requested()) {
            continue;
        }
        RowPredictor predictor(*other, node, columns, rows);
        for (std::size_t at = 0; at < effects.size(); ++at) {
            changes[at].push_back(meanChange(changesOf(effects[at], predictor)) + shifts[at] +
                                  errors[at] * Distribution().quantile(random.uniform()));
        }
    }
    if (stop.stop_requested()) {
        return failAsCancelled();
    }
    for (std::size_t at = 0; at < effects.size(); ++at) {
        Interval& interval =
            effects[at].interval.emplace(middleOf(std::move(changes[at]), effects[at].change));
        // A required direction holds in every other equation, but for the rounding of its solver.
        const double dust =
            effects[at].trend == Trend::Free
                ? 0
                : 1e-5 * (model.levels(node).empty() ? summarizeUsual(*columns[node]).scale() : 1);
        for (double* value : {&effects[at].change, &interval.low, &interval.high}) {
            *value = std::abs(*value) < dust ? 0 : *value;
        }
    }
    return effects;
}

Result<std::vector<ArrowEffect>> measureAllArrows(const Project& project, const Model& model,
                                                  const FitControl& control)
{
    // Once, and not by each thread for itself.
    gapFillsOf(project, control.threads, control.stop);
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
    if (effect.isHeldFlat()) {
        return fmt::format("{} has no effect on {}, since the table speaks against the direction "
                           "that is required of it.",
                           quote(model.name(cause)), quote(model.name(node)));
    }
    const auto size = [&](double change) {
        return formatNumber(roundToDigits(change * (effect.level ? 100 : 1), 2));
    };
    const std::string what = effect.level
                                 ? fmt::format("the chance of {} = {}", quote(model.name(node)),
                                               model.format(node, *effect.level))
                                 : quote(model.name(node));
    std::string text =
        fmt::format("Moving {} from {} to {} {} {} by {}{}", quote(model.name(cause)),
                    model.format(cause, effect.from, 6), model.format(cause, effect.to, 6),
                    effect.change < 0 ? "lowers" : "raises", what, size(std::abs(effect.change)),
                    effect.level                 ? " points"
                    : model.levels(node).empty() ? ""
                                                 : " levels");
    if (effect.interval) {
        text += fmt::format(" (95% interval of the change: {} to {})", size(effect.interval->low),
                            size(effect.interval->high));
    }
    text += effect.isSignUnsure() ? ". Its sign is unsure." : ".";
    return effect.opposed < 0.05
               ? text
               : text + fmt::format(" For {:.0f}% of people it goes the other way.",
                                    100 * effect.opposed);
}

} // namespace icr
