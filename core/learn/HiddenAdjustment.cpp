#include "core/learn/HiddenAdjustment.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/model/Equation.h"
#include "core/model/ModelState.h"

#include <cmath>
#include <fmt/ranges.h>

namespace icr {

namespace {

std::string_view textIn(std::string_view text, TextRange range)
{
    return text.substr(range.begin, range.end - range.begin);
}

std::string timesText(double factor, std::string_view text)
{
    return factor == 1 ? std::string(text) : fmt::format("{}*({})", formatNumber(factor, 4), text);
}

/// The hidden causes share the noise's factors, so that their correlation with it is the same for
/// everyone. The rest becomes normal, since the kinks of a fitted law would seem to tell much about
/// even a weak cause.
std::string withHiddenNoise(std::string_view text, const Equation& equation,
                            const HiddenAdjustment& adjustment)
{
    const TextRange noise = equation.terms[equation.noise].range;
    std::size_t start = noise.begin;
    for (const std::size_t factor : equation.noiseFactors) {
        start = std::min(start, equation.terms[factor].range.begin);
    }
    const std::string_view factors = textIn(text, {start, noise.begin});
    return fmt::format("{}{} + {}{}{}", text.substr(0, start),
                       factors.empty() ? adjustment.shift
                                       : fmt::format("{}({})", factors, adjustment.shift),
                       factors,
                       adjustment.scale == 1
                           ? std::string(textIn(text, noise))
                           : fmt::format("normal(0, {})",
                                         formatNumber(adjustment.scale * noiseDeviation(text), 4)),
                       text.substr(noise.end));
}

std::string shiftedScore(std::string_view score, const HiddenAdjustment& adjustment, std::size_t at)
{
    std::string text = timesText(adjustment.scale, score);
    if (const double offset = adjustment.offsets[at]; offset != 0) {
        text += fmt::format(" {} {:.4f}", offset < 0 ? '-' : '+', std::abs(offset));
    }
    return adjustment.loadings[at] == 0
               ? text
               : text + " + " + timesText(adjustment.loadings[at], adjustment.shift);
}

} // namespace

Result<std::string> HiddenAdjustment::appliedTo(std::string_view ordinary) const
{
    const auto equation = parseEquation(ordinary);
    if (!equation) {
        return fail("{}", equation.error().message);
    }
    const Term& noise = equation->terms[equation->noise];
    if (isAdded(noise.law)) {
        return withHiddenNoise(ordinary, *equation, *this);
    }
    std::vector<std::string> parts;
    parts.reserve(noise.arguments.size());
    for (const std::size_t argument : noise.arguments) {
        parts.emplace_back(textIn(ordinary, equation->terms[argument].range));
    }
    if (noise.law == NoiseLaw::Bernoulli) {
        const Term& chance = equation->terms[noise.arguments[0]];
        const std::string score =
            chance.operation == Operation::Sigmoid
                ? std::string(textIn(ordinary, equation->terms[chance.arguments[0]].range))
                : fmt::format("log((1e-12 + ({0}))/(1e-12 + 1 - ({0})))", parts[0]);
        return fmt::format("bernoulli(sigmoid({}))", shiftedScore(score, *this, 0));
    }
    if (noise.law == NoiseLaw::OrderedLogit) {
        parts[0] = shiftedScore(parts[0], *this, 0);
        for (std::string& cut : std::span(parts).subspan(1)) {
            cut = formatNumber(
                roundToDigits(scale, 4) * parseNumber(replaceAll(cut, " ", "")).value_or(0), 9);
        }
        return fmt::format("ordered_logit({})", fmt::join(parts, ", "));
    }
    for (std::size_t at = 0; at < parts.size(); ++at) {
        parts[at] = shiftedScore(noise.law == NoiseLaw::Categorical
                                     ? fmt::format("log(1e-12 + ({}))", parts[at])
                                     : parts[at],
                                 *this, at);
    }
    return fmt::format("categorical_logit({})", fmt::join(parts, ", "));
}

double noiseDeviation(std::string_view equation)
{
    constexpr int slices = 1000;
    const auto parsed = parseEquation(equation);
    const auto alone =
        Model::build({{.name = "noise",
                       .equation = std::string(
                           parsed ? textIn(equation, parsed->terms[parsed->noise].range) : "")},
                      {.name = "outcome", .equation = "bernoulli(0.5)"}},
                     "outcome");
    if (!alone) {
        return 1;
    }
    ModelState state(*alone);
    const auto parameters = state.parameters(nodeAt(0));
    const Mechanism& mechanism = alone->mechanism(nodeAt(0));
    double sum = 0;
    double squares = 0;
    for (int slice = 0; slice < slices && parameters; ++slice) {
        double room = 0;
        const double value = mechanism.recompute(
            nullptr, *parameters, Lanes::of(mechanism.prepareDraw((slice + 0.5) / slices)),
            {&room, 1})[0];
        sum += value / slices;
        squares += value * value / slices;
    }
    return squares > sum * sum ? std::sqrt(squares - sum * sum) : 1;
}

} // namespace icr
