#include "core/learn/MechanismFit.h"

#include "core/base/Numbers.h"
#include "core/data/Summary.h"
#include "core/learn/Regression.h"
#include "core/model/Equation.h"

#include <fmt/format.h>

namespace icr {
namespace {

/// A standard normal prior on each slope per standard deviation. It barely moves a fit that the
/// data support, and keeps one finite under separation and for rare levels.
constexpr Ridge gentleRidge{1, Ridge::Units::StandardDeviations};

/// Whole numbers that span no more than this are taken for a scale with fixed ends.
constexpr double widestScale = 12;

constexpr int coefficientDigits = 8;

struct Predictors {
    Design design;
    /// Each as the equation spells it.
    std::vector<std::string> terms;
};

Predictors predictorsOf(std::span<const Column* const> parents)
{
    Predictors predictors;
    for (const Column* parent : parents) {
        if (parent->kind != ValueKind::Unordered) {
            predictors.design.push_back(parent->values);
            predictors.terms.push_back(quoteName(parent->name));
            continue;
        }
        for (std::size_t level = 1; level < parent->levels.size(); ++level) {
            std::vector<double>& indicator = predictors.design.emplace_back();
            for (const double code : parent->values) {
                indicator.push_back(code == static_cast<double>(level) ? 1 : 0);
            }
            predictors.terms.push_back(fmt::format("({} == {})", quoteName(parent->name), level));
        }
    }
    return predictors;
}

std::string spell(const LinearScore& score, const Predictors& predictors)
{
    std::string text = formatNumber(score.intercept, coefficientDigits);
    for (std::size_t at = 0; at < score.slopes.size(); ++at) {
        text += fmt::format(" {} {}*{}", score.slopes[at] < 0 ? '-' : '+',
                            formatNumber(std::abs(score.slopes[at]), coefficientDigits),
                            predictors.terms[at]);
    }
    return text;
}

std::string numericEquation(const Column& column, const Predictors& predictors)
{
    const LinearScore score = fitLeastSquares(predictors.design, column.values);
    std::vector<double> residuals = column.values;
    for (std::size_t row = 0; row < residuals.size(); ++row) {
        residuals[row] -= score.intercept;
        for (std::size_t at = 0; at < score.slopes.size(); ++at) {
            residuals[row] -= score.slopes[at] * predictors.design[at][row];
        }
    }
    // A column that its parents determine still needs some noise to have a likelihood.
    const double least = 1e-6 * summarize(column.values).scale();
    const double deviation = std::max(summarize(residuals).deviation, least);
    return fmt::format("{} + normal(0, {})", spell(score, predictors),
                       formatNumber(deviation, coefficientDigits));
}

std::string levelEquation(const Column& column, const Predictors& predictors)
{
    std::vector<std::string> scores;
    for (const LinearScore& score :
         fitLogits(predictors.design, column.values, column.levels.size(), gentleRidge)) {
        scores.push_back(spell(score, predictors));
    }
    return scores.size() == 1 ? fmt::format("bernoulli(sigmoid({}))", scores.front())
                              : fmt::format("categorical_logit(0, {})", fmt::join(scores, ", "));
}

Domain domainOf(const Column& column)
{
    const Summary summary = summarize(column.values);
    const bool whole = column.kind == ValueKind::Whole;
    if (whole && summary.max - summary.min <= widestScale) {
        return {whole, summary.min, summary.max};
    }
    return {whole, summary.min >= 0 ? 0 : -Domain::unbounded};
}

} // namespace

Result<VariableDefinition> fitMechanism(const Column& column,
                                        std::span<const Column* const> parents)
{
    if (!hasLevels(column.kind)) {
        return VariableDefinition{.name = column.name,
                                  .equation = numericEquation(column, predictorsOf(parents)),
                                  .domain = domainOf(column)};
    }
    if (column.levels.size() < 2 || column.levels.size() > maxLevels) {
        return fail("column \"{}\" has {} different values, but a column of categories needs from "
                    "2 to {}",
                    column.name, column.levels.size(), maxLevels);
    }
    const bool plainCodes = column.levels == std::vector<std::string>{"0", "1"};
    return VariableDefinition{.name = column.name,
                              .equation = levelEquation(column, predictorsOf(parents)),
                              .ordered = column.kind != ValueKind::Unordered,
                              .levels = plainCodes ? std::vector<std::string>() : column.levels};
}

} // namespace icr
