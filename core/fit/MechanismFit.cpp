#include "core/fit/MechanismFit.h"

#include "core/base/Text.h"
#include "core/data/GapFills.h"
#include "core/fit/FitTask.h"
#include "core/fit/FormChoice.h"
#include "core/fit/PooledEffects.h"
#include "core/fit/ScoreVariance.h"

#include <algorithm>
#include <cmath>

namespace icr {

namespace {

EquationFit::Validation validateTable(const ProbabilityTable& table, const EquationFit& fit)
{
    const Column& response = fit.data().response;
    const Matrix chances =
        table.heldOut(table.expectedBy(fit.score(), fit.score().fit.coefficients));
    EquationFit::Validation validation;
    double loss = 0;
    for (std::size_t row = 0; row < chances.rows(); ++row) {
        loss -= fit.data().cases()[row] *
                std::log(chances(row, static_cast<std::size_t>(response.values[row])));
        if (chances.columns() == 2) {
            validation.expected.push_back(chances(row, 1));
        }
    }
    const double baseline =
        logLossOfShares(response.values, response.levels.size(), fit.data().weights);
    validation.score = baseline > 0 ? 1 - loss / baseline : 0;
    return validation;
}

void addScores(FittedMechanism& result, const ChosenForm& chosen, std::size_t tableRows,
               const std::stop_token& stop)
{
    const EquationFit& fit = *chosen.fit;
    const auto table = chosen.form.isTable ? ProbabilityTable::of(fit.fitter()) : std::nullopt;
    const EquationFit::Validation own =
        table ? validateTable(*table, fit) : fit.validate(fit.score());
    result.score = own.score;
    result.heldOut.resize(own.expected.empty() ? 0 : tableRows, gap);
    for (std::size_t at = 0; at < own.expected.size(); ++at) {
        result.heldOut[fit.data().rows[at]] = own.expected[at];
    }
    for (const MechanismChoice choice : {MechanismChoice::Linear, MechanismChoice::Smooth}) {
        const auto sum = chooseForm(fit.data(), fit.domain(), choice, chosen.form.trends, stop);
        if (sum && choice == MechanismChoice::Linear) {
            result.linearScore = sum->fit->validate(sum->curved).score;
        } else if (sum && sum->curved.basis.hasBends()) {
            result.smoothScore = sum->fit->validate(sum->curved).score;
        }
    }
}

} // namespace

Result<FittedMechanism> fitMechanism(const Column& column, std::span<const Column* const> parents,
                                     const MechanismOptions& options)
{
    const auto task = prepareFit(column, parents, options);
    ICR_TRY(task);
    const FoldedRows some(column, parents, *task, mostRowsToChooseOn);
    std::optional<FoldedRows> all;
    auto chosen = options.form
                      ? ChosenForm{*options.form}
                      : chooseForm(some, task->domain, options.choice, task->trends, options.stop);
    if (!chosen) {
        return failAt("column " + quote(column.name), chosen.error());
    }
    if (task->rows.size() > mostRowsToChooseOn ||
        (some.hasFills && some.copies < task->fills->copies && !options.scored)) {
        all.emplace(column, parents, *task, std::dynamic_extent,
                    options.scored ? FoldedRows::Copies::Few : FoldedRows::Copies::All);
    }
    if (all || options.form) {
        chosen->fit = fitInForm(chosen->form, all ? *all : some, task->domain, options.stop);
    }
    FittedMechanism result{.form = chosen->fit->score().basis.hasBends() ? MechanismChoice::Smooth
                                                                         : MechanismChoice::Linear,
                           .rows = task->rows.size(),
                           .chosen = std::make_shared<const EquationForm>(chosen->form),
                           .shuffledRows = task->rows};
    if (options.scored && !options.stop.stop_requested()) {
        addScores(result, *chosen, column.values.size(), options.stop);
    }
    if (options.stop.stop_requested()) {
        return failAsCancelled();
    }
    const PredictorFitter fitter = chosen->fit->fitter();
    const PooledEffects posterior(fitter, chosen->fit->score(), options.pooled);
    result.equation = expressionOf(chosen->form, *chosen->fit, posterior.mean());
    result.definition = {.name = column.name,
                         .equation = toString(result.equation),
                         .ordered = column.kind != ValueKind::Unordered,
                         .domain = task->domain};
    // The chances of a probability table are posterior means as they stand.
    if (options.isOutcome && column.levels.size() == 2 && !chosen->form.isTable) {
        result.definition.variance =
            toString(varianceOfScore(fitter, chosen->fit->score(), posterior.covariance()));
    }
    if (column.levels != std::vector<std::string>{"0", "1"}) {
        result.definition.levels = column.levels;
    }
    return result;
}

Domain domainOf(const Column& column)
{
    /// Whole numbers that span no more than this are taken for a scale with fixed ends.
    constexpr double widestScale = 12;

    std::vector<double> values = column.values;
    std::erase_if(values, isGap);
    Domain domain{.whole = column.kind == ValueKind::Whole};
    if (values.empty()) {
        return domain;
    }
    const auto [low, high] = std::ranges::minmax(values);
    if (domain.whole && high - low <= widestScale) {
        return {true, low, high};
    }
    const auto pilesUp = [&](double end) {
        const auto away = [&](double x) {
            return x == end ? Domain::unbounded : std::abs(x - end);
        };
        const auto count = std::ranges::count(values, end);
        return count >= 10 && 20 * count >= std::ssize(values) &&
               count > 2 * std::ranges::count(values, std::ranges::min(values, {}, away));
    };
    domain.min = pilesUp(low) ? low : low >= 0 ? 0 : -Domain::unbounded;
    domain.max = pilesUp(high) ? high : high <= 0 && low < 0 ? 0 : Domain::unbounded;
    return domain;
}

} // namespace icr
