#include "core/model/Compiler.h"

#include "core/base/Text.h"
#include "core/model/LevelMechanisms.h"
#include "core/model/NumericMechanisms.h"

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

    Compiled run(const CausalGraph& graph)
    {
        for (const Term& term : m_equation.terms) {
            if (term.operation != Variable) {
                m_slots.push_back(translate(term));
            } else if (const auto node = graph.find(term.name)) {
                m_slots.push_back(m_program.variable(*node));
            } else {
                return tl::unexpected(unknownName(term, graph));
            }
        }
        std::vector<Slot> arguments;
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
        default:
            return numeric(arguments.front(), arguments.back());
        }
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

    Compiled numeric(Slot first, Slot last)
    {
        const Slot one = m_program.number(1);
        Slot location = m_slots.back();
        Slot spread = one;
        Slot shape = one;
        Slot rate = one;
        const NoiseLaw law = m_noise.law;
        if (law == NoiseLaw::Normal || law == NoiseLaw::Uniform) {
            location = m_program.apply(m_equation.noiseSign > 0 ? Add : Subtract, location, first);
            spread = law == NoiseLaw::Normal ? last : m_program.apply(Subtract, last, first);
        } else if (law == NoiseLaw::Gamma) {
            shape = first;
            spread = m_program.apply(Divide, one, last);
        } else {
            shape = law == NoiseLaw::GammaPoisson ? first : one;
            rate = last;
        }
        AddedNoise noise{law, m_equation.noiseSign};
        if (m_program.constant(shape) && m_program.constant(rate)) {
            noise.fixed = {law, *m_program.constant(shape), *m_program.constant(rate)};
        }
        const std::vector<Lanes> known = finish({location, spread, shape, rate}, 1);
        return checked(makeNumericMechanism(std::move(m_program), noise, m_variable.domain), known);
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
            tail = next;
        }
        probabilities.push_back(tail);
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
        auto mechanism = ordered ? makeOrderedMechanism(std::move(m_program), count)
                                 : makeUnorderedMechanism(std::move(m_program), count);
        return allKnown ? checked(std::move(mechanism), known) : std::move(mechanism);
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
};

} // namespace

Compiled compile(const Equation& equation, const VariableDefinition& variable,
                 const CausalGraph& graph)
{
    return Compiler(equation, variable).run(graph);
}

} // namespace icr
