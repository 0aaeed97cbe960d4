#include "core/fit/HiddenAdjustment.h"

#include "core/base/Numbers.h"
#include "core/model/Compiler.h"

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

} // namespace

Expression HiddenAdjustment::appliedTo(const Expression& ordinary) const
{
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
            return at == place ? std::optional(shift + rest) : std::nullopt;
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
        return Expression::call("bernoulli",
                                {Expression::call("sigmoid", {adjustedScore(score, *this, 0)})});
    }
    const bool hasCuts = noise->law == NoiseLaw::OrderedLogit;
    for (std::size_t at = 0; at < parts.size(); ++at) {
        parts[at] = hasCuts && at > 0 ? roughlyTimes(scale, parts[at])
                    : noise->law == NoiseLaw::Categorical
                        ? adjustedScore(logOfChance(parts[at]), *this, at)
                        : adjustedScore(parts[at], *this, at);
    }
    return Expression::call(hasCuts ? "ordered_logit" : "categorical_logit", parts);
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
