#include "core/model/Compiler.h"

#include "core/base/Text.h"
#include "core/kernels/Spline.h"
#include "core/model/LevelMechanisms.h"
#include "core/model/NumericMechanisms.h"

#include <map>

namespace icr {
namespace {

using enum Operation;
using Compiled = EquationResult<std::unique_ptr<Mechanism>>;

EquationError unknownName(const Term& term, const CausalGraph& graph)
{
    std::vector<std::string> names;
    for (const NodeId node : graph.nodes()) {
        names.push_back(graph.name(node));
    }
    const auto likely = closestName(term.name, names);
    return {term.range,
            fmt::format("there is no variable \"{}\"{}", term.name,
                        likely ? fmt::format("; did you mean {}?", quoteName(*likely)) : "")};
}

class Compiler {
public:
    Compiler(const Equation& equation, const VariableDefinition& variable)
        : m_equation(equation), m_noise(equation.terms[equation.noise]), m_variable(variable)
    {
    }

    EquationResult<void> translateAll(const CausalGraph& graph)
    {
        for (const Term& term : m_equation.terms) {
            if (term.isSpline()) {
                const auto slot = spline(term);
                ICR_TRY(slot);
                m_slots.push_back(*slot);
            } else if (term.isPick()) {
                m_slots.push_back(pick(term));
            } else if (term.operation != Variable) {
                m_slots.push_back(translate(term));
            } else if (const auto node = graph.find(term.name)) {
                m_slots.push_back(m_program.variable(*node));
            } else {
                return tl::unexpected(unknownName(term, graph));
            }
        }
        return {};
    }

    Program formula() &&
    {
        m_program.setOutputs({m_slots.back()});
        return std::move(m_program);
    }

    Compiled mechanism()
    {
        std::vector<Slot> arguments;
        arguments.reserve(m_noise.arguments.size());
        for (const std::size_t argument : m_noise.arguments) {
            arguments.push_back(m_slots[argument]);
        }
        switch (m_noise.law) {
        case NoiseLaw::Bernoulli:
            return binary();
        case NoiseLaw::Categorical:
            return levels(arguments, m_variable.ordered);
        case NoiseLaw::OrderedLogit:
            return orderedLogit(arguments);
        case NoiseLaw::CategoricalLogit:
            return levels(softmax(arguments), m_variable.ordered);
        case NoiseLaw::Quantiles:
            return quantiles();
        case NoiseLaw::Normal:
        case NoiseLaw::Uniform:
        case NoiseLaw::Gamma:
        case NoiseLaw::Poisson:
        case NoiseLaw::GammaPoisson:
            break;
        }
        return numeric(arguments.front(), arguments.back());
    }

private:
    /// The noise term counts as 0, which makes the whole equation the rest that it is added to.
    Slot translate(const Term& term)
    {
        if (term.operation == Number || term.operation == Noise) {
            return m_program.number(term.number);
        }
        Slot result = m_slots[term.arguments.front()];
        if (term.arguments.size() == 1) {
            return m_program.apply(term.operation, result);
        }
        for (const std::size_t argument : std::span(term.arguments).subspan(1)) {
            result = m_program.apply(term.operation, result, m_slots[argument]);
        }
        return result;
    }

    struct Points {
        std::vector<double> x;
        std::vector<double> y;
    };

    tl::unexpected<EquationError> failIn(std::size_t term, std::string message) const
    {
        return tl::unexpected(EquationError{m_equation.terms[term].range, std::move(message)});
    }

    /// Pairs of numbers, of which the first ones rise.
    EquationResult<Points> points(const Term& call, std::span<const std::size_t> arguments) const
    {
        if (arguments.size() % 2 != 0) {
            return failIn(arguments.back(), fmt::format("the points of {}(...) are pairs of "
                                                        "numbers, and this one has no partner",
                                                        call.name));
        }
        Points result;
        for (const std::size_t argument : arguments) {
            const auto value = m_program.constant(m_slots[argument]);
            if (!value || !std::isfinite(*value)) {
                return failIn(argument,
                              fmt::format("the points of {}(...) must be numbers", call.name));
            }
            const bool first = result.x.size() == result.y.size();
            if (first && !result.x.empty() && *value <= result.x.back()) {
                return failIn(argument, fmt::format("the points of {}(...) must be in rising "
                                                    "order, but {} follows {}",
                                                    call.name, *value, result.x.back()));
            }
            (first ? result.x : result.y).push_back(*value);
        }
        return result;
    }

    /// A line and a truncated cube for each knot, on a scale where the knots span 0 to 1. The
    /// cubes stop at the last knot, past which they would cancel only up to rounding.
    EquationResult<Slot> spline(const Term& call)
    {
        auto given = points(call, std::span(call.arguments).subspan(1));
        ICR_TRY(given);
        const double first = given->x.front();
        const double span = given->x.back() - first;
        for (double& knot : given->x) {
            knot = (knot - first) / span;
        }
        Spline curve = Spline::through(std::move(given->x), std::move(given->y));
        const auto with = [&](Operation operation, Slot a, double b) {
            return m_program.apply(operation, a, m_program.number(b));
        };
        const Slot x = with(Multiply, with(Subtract, m_slots[call.arguments[0]], first), 1 / span);
        const Slot held = with(Min, x, 1);
        Slot sum = with(Add, with(Multiply, held, curve.slopeAtStart()), curve.values.front());
        sum = m_program.apply(
            Add, sum, with(Multiply, m_program.apply(Subtract, x, held), curve.slopeAtEnd()));
        std::vector<Cube> cubes;
        double cubic = 0;
        for (std::size_t at = 0; at + 1 < curve.knots.size(); ++at) {
            const double next = (curve.curvatures[at + 1] - curve.curvatures[at]) /
                                (curve.knots[at + 1] - curve.knots[at]) / 6;
            cubes.push_back({curve.knots[at], next - cubic});
            cubic = next;
        }
        const Slot result = m_program.addCubes(sum, std::move(cubes), held);
        m_program.noteSpline(result, x, std::move(curve));
        return result;
    }

    /// For each code from 0, whether it is the nearest to the value.
    const std::vector<Slot>& indicators(Slot value, std::size_t count)
    {
        std::vector<Slot>& known = m_indicators[{value, count}];
        if (known.empty()) {
            Slot reached = m_program.number(1);
            for (std::size_t code = 1; code < count; ++code) {
                const Slot next = m_program.apply(
                    GreaterOrEqual, value, m_program.number(static_cast<double>(code) - 0.5));
                known.push_back(m_program.apply(Subtract, reached, next));
                reached = next;
            }
            known.push_back(reached);
        }
        return known;
    }

    Slot pick(const Term& call)
    {
        const auto values = std::span(call.arguments).subspan(1);
        const std::vector<Slot>& chosen = indicators(m_slots[call.arguments[0]], values.size());
        Slot sum = m_program.number(0);
        for (std::size_t code = 0; code < values.size(); ++code) {
            sum = m_program.apply(Add, sum,
                                  m_program.apply(Multiply, chosen[code], m_slots[values[code]]));
        }
        return sum;
    }

    Compiled quantiles()
    {
        auto given = points(m_noise, m_noise.arguments);
        ICR_TRY(given);
        QuantileCurve curve{.values = std::move(given->y)};
        for (std::size_t at = 0; at < given->x.size(); ++at) {
            if (!(given->x[at] > 0 && given->x[at] < 1)) {
                return failIn(m_noise.arguments[2 * at],
                              "each p of quantiles(p1, q1, ...) must lie between 0 and 1");
            }
            curve.scores.push_back(Distribution().quantile(given->x[at]));
            if (at > 0 && !(curve.values[at] > curve.values[at - 1] &&
                            curve.scores[at] > curve.scores[at - 1])) {
                return failIn(m_noise.arguments[2 * at + 1],
                              "each q of quantiles(p1, q1, ...) must be above the one before");
            }
        }
        const Distribution law{.law = NoiseLaw::Quantiles,
                               .curve = std::make_shared<const QuantileCurve>(std::move(curve))};
        const Slot one = m_program.number(1);
        return added({.law = law.law, .fixed = law}, {m_program.number(0), one, one, one});
    }

    /// The noise term is shift + spread * noise, where the noise has this shape and rate.
    struct NoiseSlots {
        Slot shift;
        Slot spread;
        Slot shape;
        Slot rate;
    };

    Compiled added(AddedNoise noise, NoiseSlots slots)
    {
        noise.sign = m_equation.noiseSign;
        noise.isLogScale = m_equation.isLogScale;
        for (const std::size_t term : m_equation.noiseFactors) {
            Slot factor = m_slots[term];
            if (m_program.constant(factor).value_or(1) < 0) {
                factor = m_program.apply(Negate, factor);
                noise.sign = -noise.sign;
            }
            slots.shift = m_program.constant(slots.shift) == 0.0
                              ? slots.shift
                              : m_program.apply(Multiply, factor, slots.shift);
            slots.spread = m_program.apply(Multiply, factor, slots.spread);
            noise.hasFactor = true;
        }
        const Slot rest =
            noise.isLogScale ? m_slots[m_equation.terms.back().arguments.front()] : m_slots.back();
        const Slot location = m_program.apply(noise.sign > 0 ? Add : Subtract, rest, slots.shift);
        const std::vector<Lanes> known =
            finish({location, slots.spread, slots.shape, slots.rate}, 1);
        return checked(makeNumericMechanism(std::move(m_program), noise, m_variable.domain), known);
    }

    Compiled numeric(Slot first, Slot last)
    {
        const Slot one = m_program.number(1);
        Slot shift = m_program.number(0);
        Slot spread = one;
        Slot shape = one;
        Slot rate = one;
        const NoiseLaw law = m_noise.law;
        if (law == NoiseLaw::Normal || law == NoiseLaw::Uniform) {
            shift = first;
            spread = law == NoiseLaw::Normal ? last : m_program.apply(Subtract, last, first);
        } else if (law == NoiseLaw::Gamma) {
            shape = first;
            spread = m_program.apply(Divide, one, last);
        } else {
            shape = law == NoiseLaw::GammaPoisson ? first : one;
            rate = last;
        }
        AddedNoise noise{law};
        if (m_program.constant(shape) && m_program.constant(rate)) {
            noise.fixed = {law, *m_program.constant(shape), *m_program.constant(rate)};
        }
        return added(noise, {shift, spread, shape, rate});
    }

    Compiled binary()
    {
        const Term& p = m_equation.terms[m_noise.arguments.front()];
        std::vector<Slot> outputs{m_slots[m_noise.arguments.front()]};
        if (p.operation == Sigmoid) {
            outputs.push_back(m_slots[p.arguments.front()]);
        }
        const std::vector<Lanes> known = finish(outputs, 0.5);
        return checked(makeBinaryMechanism(std::move(m_program)), known);
    }

    /// P(level >= k) = sigmoid(score - cut k).
    Compiled orderedLogit(const std::vector<Slot>& arguments)
    {
        std::vector<Slot> probabilities;
        std::vector<Slot> tails;
        Slot tail = m_program.number(1);
        for (std::size_t cut = 1; cut < arguments.size(); ++cut) {
            const auto value = m_program.constant(arguments[cut]);
            if (!value || (cut > 1 && !(*value > m_program.constant(arguments[cut - 1])))) {
                return tl::unexpected(
                    EquationError{m_equation.terms[m_noise.arguments[cut]].range,
                                  "the cuts of ordered_logit must be numbers in rising order"});
            }
            const Slot next =
                m_program.apply(Sigmoid, m_program.apply(Subtract, arguments[0], arguments[cut]));
            probabilities.push_back(
                m_program.apply(Max, m_program.apply(Subtract, tail, next), m_program.number(0)));
            tail = tails.emplace_back(next);
        }
        probabilities.push_back(tail);
        m_program.noteTails(std::move(tails));
        return levels(probabilities, true);
    }

    std::vector<Slot> softmax(std::vector<Slot> scores)
    {
        Slot highest = scores.front();
        for (const Slot score : scores) {
            highest = m_program.apply(Max, highest, score);
        }
        Slot sum = m_program.number(0);
        for (Slot& score : scores) {
            score = m_program.apply(Exp, m_program.apply(Subtract, score, highest));
            sum = m_program.apply(Add, sum, score);
        }
        for (Slot& score : scores) {
            score = m_program.apply(Divide, score, sum);
        }
        return scores;
    }

    Compiled levels(const std::vector<Slot>& probabilities, bool ordered)
    {
        const std::size_t count = probabilities.size();
        const bool allKnown = std::ranges::all_of(
            probabilities, [&](Slot slot) { return m_program.constant(slot).has_value(); });
        const std::vector<Lanes> known = finish(probabilities, 0);
        auto made = ordered ? makeOrderedMechanism(std::move(m_program), count)
                            : makeUnorderedMechanism(std::move(m_program), count);
        return allKnown ? checked(std::move(made), known) : std::move(made);
    }

    /// Returns the outputs that are constant, with a harmless value in place of the others.
    std::vector<Lanes> finish(const std::vector<Slot>& outputs, double harmless)
    {
        m_program.setOutputs(outputs);
        std::vector<Lanes> known;
        known.reserve(outputs.size());
        for (const Slot output : outputs) {
            known.push_back(Lanes::of(m_program.constant(output).value_or(harmless)));
        }
        return known;
    }

    Compiled checked(std::unique_ptr<Mechanism> mechanism, Parameters known) const
    {
        if (auto flaw = mechanism->flaw(known, 1)) {
            return tl::unexpected(EquationError{m_noise.range, *std::move(flaw)});
        }
        return mechanism;
    }

    const Equation& m_equation;
    const Term& m_noise;
    const VariableDefinition& m_variable;
    Program m_program;
    std::vector<Slot> m_slots;
    std::map<std::pair<Slot, std::size_t>, std::vector<Slot>> m_indicators;
};

} // namespace

Compiled compile(const Equation& equation, const VariableDefinition& variable,
                 const CausalGraph& graph)
{
    Compiler compiler(equation, variable);
    ICR_TRY(compiler.translateAll(graph));
    return compiler.mechanism();
}

EquationResult<Program> compileFormula(const Expression& formula, const CausalGraph& graph)
{
    if (const auto noise = std::ranges::find(formula.terms, Noise, &Term::operation);
        noise != formula.terms.end()) {
        return failIn(noise->range, "a formula cannot be random");
    }
    const Equation whole{formula};
    const VariableDefinition none;
    Compiler compiler(whole, none);
    ICR_TRY(compiler.translateAll(graph));
    return std::move(compiler).formula();
}

} // namespace icr
