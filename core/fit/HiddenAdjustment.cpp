#include "core/fit/HiddenAdjustment.h"

#include "core/base/Numbers.h"
#include "core/model/Compiler.h"
#include "core/model/Formula.h"

namespace icr {
namespace {

Expression roughlyTimes(double factor, const Expression& expression)
{
    return factor == 1 ? expression : roundToDigits(factor, 4) * expression;
}

Expression adjustedScore(const Expression& score, const HiddenAdjustment& adjustment,
                         std::size_t at)
{
    const Expression sum = plusNumber(roughlyTimes(adjustment.scale, score),
                                      std::round(1e4 * adjustment.offsets[at]) / 1e4);
    return adjustment.loadings[at] == 0
               ? sum
               : sum + roughlyTimes(adjustment.loadings[at], adjustment.shift);
}

Expression logOfChance(const Expression& chance)
{
    return Expression::call("log", {1e-12 + chance});
}

double deviationOfLaw(const Expression& noise)
{
    constexpr int slices = 1000;
    const auto mechanism =
        equationOf(noise).and_then([](const Equation& alone) { return compile(alone, {}, {}); });
    if (!mechanism) {
        return 1;
    }
    Program::Workspace workspace;
    const Parameters parameters = (*mechanism)->program().run({}, 1, workspace);
    double sum = 0;
    double squares = 0;
    for (int slice = 0; slice < slices; ++slice) {
        double room = 0;
        const Lanes draw = Lanes::of((*mechanism)->prepareDraw((slice + 0.5) / slices));
        const double value = (*mechanism)->recompute(nullptr, parameters, draw, {&room, 1})[0];
        sum += value / slices;
        squares += value * value / slices;
    }
    return squares > sum * sum ? std::sqrt(squares - sum * sum) : 1;
}

Expression adjustedEquation(const Expression& ordinary, const HiddenAdjustment& adjustment)
{
    const double scale = adjustment.scale;
    const auto noise = std::ranges::find(ordinary.terms, Operation::Noise, &Term::operation);
    if (isAdded(noise->law)) {
        // The hidden causes share the noise's factors, so that their correlation with it is the
        // same for everyone. The rest becomes normal, since the kinks of a fitted law would seem to
        // tell much about even a weak cause.
        const auto place = static_cast<std::size_t>(noise - ordinary.terms.begin());
        Expression rest = ordinary.subtree(place);
        if (scale != 1) {
            rest = Expression::call("normal", {0, roundToDigits(scale * deviationOfLaw(rest), 4)});
        }
        return ordinary.replaced([&](std::size_t at) {
            return at == place ? std::optional(adjustment.shift + rest) : std::nullopt;
        });
    }
    std::vector<Expression> parts;
    while (parts.size() < noise->arguments.size()) {
        parts.push_back(ordinary.argument(parts.size()));
    }
    if (noise->law == NoiseLaw::Bernoulli) {
        const Expression score = parts[0].root().operation == Operation::Sigmoid
                                     ? parts[0].argument(0)
                                     : logOfChance(parts[0]) - logOfChance(1 - parts[0]);
        return Expression::call(
            "bernoulli", {Expression::call("sigmoid", {adjustedScore(score, adjustment, 0)})});
    }
    const bool hasCuts = noise->law == NoiseLaw::OrderedLogit;
    for (std::size_t at = 0; at < parts.size(); ++at) {
        parts[at] = hasCuts && at > 0 ? roughlyTimes(scale, parts[at])
                    : noise->law == NoiseLaw::Categorical
                        ? adjustedScore(logOfChance(parts[at]), adjustment, at)
                        : adjustedScore(parts[at], adjustment, at);
    }
    return Expression::call(hasCuts ? "ordered_logit" : "categorical_logit", parts);
}

/// The score of an equation in each of the rows, before any logarithm is undone. None if it has
/// none.
std::vector<double> scoresOfProbes(const Expression& equation, std::span<const Column> probes)
{
    Expression score = equation.replaced([&](std::size_t at) {
        const Term& term = equation.terms[at];
        return term.operation == Operation::Noise && isAdded(term.law) ? std::optional(Expression())
                                                                       : std::nullopt;
    });
    while (score.root().operation == Operation::Noise ||
           score.root().operation == Operation::Sigmoid ||
           score.root().operation == Operation::Exp) {
        score = score.argument(0);
    }
    std::vector<FormulaInput> inputs;
    std::ranges::transform(probes, std::back_inserter(inputs),
                           [](const Column& own) { return FormulaInput{own.name}; });
    const auto formula = Formula::of(std::move(score), inputs);
    return formula ? formula->over(probes) : std::vector<double>();
}

const Column& probesOf(const HiddenAdjustment::Direction& direction)
{
    return *std::ranges::find(direction.probes, direction.parent, &Column::name);
}

Expression atMean(const Expression& expression, const HiddenAdjustment::Direction& direction)
{
    return expression.replaced([&](std::size_t at) {
        const Term& term = expression.terms[at];
        return term.operation == Operation::Variable && term.name == direction.parent
                   ? std::optional(Expression(direction.mean))
                   : std::nullopt;
    });
}

/// Adds a line that is 0 at the parent's mean, and has at least the given slope between each two
/// values of a run. It bends only where the slope changes by a twentieth of the steepest.
Expression plusBrokenLine(Expression sum, const HiddenAdjustment::Direction& direction,
                          const std::vector<double>& slopes)
{
    const Expression x = Expression::variable(direction.parent);
    const std::vector<double>& values = probesOf(direction).values;
    const double steepest = slopes.empty() ? 0 : std::ranges::max(slopes);
    double before = 0;
    for (auto first = slopes.begin(); first != slopes.end() && steepest > 0;) {
        const auto last = std::find_if(first, slopes.end(), [&](double own) {
            return std::abs(own - *first) > steepest / 20;
        });
        const double slope = roundToDigits(1.002 * *std::max_element(first, last), 4);
        const double knot =
            roundToDigits(values[static_cast<std::size_t>(first - slopes.begin())], 6);
        const Expression piece =
            first == slopes.begin()
                ? plusNumber(x, -direction.mean)
                : plusNumber(Expression::call("max", {x, knot}), -std::max(direction.mean, knot));
        if (slope != before) {
            sum = plusTimes(sum, direction.sign * roundToDigits(slope - before, 6), piece);
        }
        before = slope;
        first = last;
    }
    return sum;
}

} // namespace

Expression HiddenAdjustment::appliedTo(const Expression& fitted) const
{
    Expression ordinary = fitted;
    HiddenAdjustment kept{shift, scale, offsets, loadings};
    for (const Direction& direction : directions) {
        const Expression line = plusNumber(Expression::variable(direction.parent), -direction.mean);
        HiddenAdjustment tilted = kept;
        tilted.shift = plusTimes(kept.shift, direction.sign, line);
        const std::vector<double> without =
            scoresOfProbes(adjustedEquation(ordinary, kept), direction.probes);
        const std::vector<double> with =
            scoresOfProbes(adjustedEquation(ordinary, tilted), direction.probes);
        std::vector<double> slopes(direction.run);
        double overall = 0;
        for (std::size_t row = 1; row < std::min(with.size(), without.size()); ++row) {
            const double rise = without[row] - without[row - 1];
            const double needed = rise / (rise - with[row] + with[row - 1]);
            overall += row % direction.run != 0 ? rise : 0;
            if (row % direction.run != 0 && direction.sign * rise < 0 && std::isfinite(needed)) {
                double& slope = slopes[row % direction.run - 1];
                slope = std::max(slope, needed);
            }
        }
        // One line for all would overshoot for whoever's effect is turned round less.
        if (direction.sign * overall < 0 && !hasLevels(probesOf(direction).kind)) {
            ordinary = atMean(ordinary, direction);
            kept.shift = plusTimes(atMean(kept.shift, direction), 0, line);
            continue;
        }
        slopes.pop_back();
        kept.shift = plusBrokenLine(kept.shift, direction, slopes);
    }
    return adjustedEquation(ordinary, kept);
}

Result<std::string> HiddenAdjustment::appliedToText(std::string_view ordinary) const
{
    const auto equation = parseEquation(ordinary);
    if (!equation) {
        return fail("{}", equation.error().message);
    }
    return toString(appliedTo(*equation));
}

double noiseDeviation(std::string_view equation)
{
    const auto parsed = parseEquation(equation);
    return parsed ? deviationOfLaw(parsed->subtree(parsed->noise)) : 1;
}

} // namespace icr
