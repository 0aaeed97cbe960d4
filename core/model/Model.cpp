#include "core/model/Model.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/model/Compiler.h"
#include "core/model/Moderation.h"

#include <map>
#include <numbers>
#include <set>

namespace icr {
namespace {

constexpr std::size_t maxEdges = 20'000;

/// Checks the levels and domain against the equation, and fills in what was left to default.
Result<void> completeValues(VariableDefinition& variable, std::size_t levelCount)
{
    const Domain& domain = variable.domain;
    if (levelCount == 0) {
        if (!variable.levels.empty()) {
            return fail("it has named levels, but its equation is not bernoulli or categorical");
        }
        if (!(domain.min <= domain.max)) {
            return fail("its domain's min {} is above its max {}", domain.min, domain.max);
        }
        if (domain.whole &&
            (std::floor(domain.min) != domain.min || std::floor(domain.max) != domain.max)) {
            return fail("its domain is whole numbers, so its ends must be whole too");
        }
        return {};
    }
    if (variable.levels.empty()) {
        for (std::size_t level = 0; level < levelCount; ++level) {
            variable.levels.push_back(std::to_string(level));
        }
    }
    if (variable.levels.size() != levelCount) {
        return fail("it names {} levels, but its equation has {}", variable.levels.size(),
                    levelCount);
    }
    std::set<std::string> seen;
    for (const std::string& level : variable.levels) {
        if (trim(level).empty() || !seen.insert(foldName(level)).second) {
            return fail("its level \"{}\" is empty or named twice", level);
        }
    }
    variable.domain = {.whole = true, .min = 0, .max = static_cast<double>(levelCount - 1)};
    return {};
}

} // namespace

Result<Model> Model::build(std::vector<VariableDefinition> variables, std::string_view outcome)
{
    if (variables.size() < 2 || variables.size() > maxVariables) {
        return fail("a model needs an outcome and at least one feature, and at most {} variables; "
                    "this one has {}",
                    maxVariables, variables.size());
    }
    Model model;
    std::vector<std::string> names;
    for (const VariableDefinition& variable : variables) {
        ICR_TRY(model.m_graph.addNode(variable.name));
        names.push_back(variable.name);
    }
    model.m_variables = PerNode<VariableDefinition>(std::move(variables));
    std::size_t edges = 0;
    for (const NodeId node : model.m_graph.nodes()) {
        ICR_TRY(model.addMechanism(node));
        edges += model.m_graph.parents(node).size();
        if (edges > maxEdges) {
            return fail(
                "a model may have at most {} edges, and the equation of \"{}\" goes past that",
                maxEdges, model.name(node));
        }
    }

    const auto found = model.m_graph.find(outcome);
    if (!found) {
        return outcome.empty() ? fail("no variable is marked as the outcome")
                               : fail("the outcome \"{}\" is not among the variables {}", outcome,
                                      quoteList(names));
    }
    if (model.kind(*found) != ValueKind::Binary) {
        return fail("the outcome \"{}\" must be binary, so its equation must be bernoulli(p)",
                    outcome);
    }
    model.m_outcome = *found;
    model.m_roles = model.m_graph.roles(*found);
    model.m_features = model.m_graph.nodes();
    std::erase(model.m_features, *found);
    model.m_order = model.m_graph.topologicalOrder();
    std::ranges::stable_partition(model.m_order, [&](NodeId node) {
        return model.role(node) == CausalRole::Cause || model.role(node) == CausalRole::Other;
    });
    model.findLinks();
    model.moderateOutcome();
    return model;
}

Result<Model> Model::build(std::vector<VariableDefinition> variables, std::string_view outcome,
                           std::span<const std::string> hidden)
{
    auto model = build(std::move(variables), outcome);
    ICR_TRY(model);
    if (hidden.size() > maxHidden) {
        return fail("a model may have at most {} hidden variables, not {}", maxHidden,
                    hidden.size());
    }
    for (const std::string& name : hidden) {
        const auto node = model->m_graph.find(name);
        if (!node || *node == model->m_outcome || !model->m_graph.parents(*node).empty()) {
            return fail(
                "{} cannot be hidden: that takes a variable without causes, other than the outcome",
                quote(name));
        }
        model->m_hidden.push_back(*node);
        std::erase(model->m_features, *node);
    }
    if (model->m_features.empty()) {
        return fail("a model needs at least one feature that is not hidden");
    }
    return model;
}

// A variance that no longer suits the equation is passed over.
void Model::moderateOutcome()
{
    const VariableDefinition& variable = definition(m_outcome);
    if (variable.variance.empty()) {
        return;
    }
    std::vector<FormulaInput> inputs;
    for (const NodeId node : m_graph.nodes()) {
        inputs.push_back({name(node)});
    }
    const Expression chance = parseEquation(variable.equation)->argument(0);
    const auto variance = Formula::parse(variable.variance, inputs);
    if (!variance || chance.root().operation != Operation::Sigmoid ||
        !std::ranges::all_of(variance->named(), [&](NodeId node) {
            return m_graph.hasEdge({node, m_outcome});
        })) {
        return;
    }
    const Expression divisor =
        Expression::call("sqrt", {1 + std::numbers::pi / 8 * variance->expression()});
    auto mechanism =
        equationOf(Expression::call("bernoulli",
                                    {Expression::call("sigmoid", {chance.argument(0) / divisor})}))
            .and_then([&](const Equation& own) { return compile(own, variable, m_graph); });
    if (auto formula = Formula::of(divisor, inputs); formula && mechanism) {
        m_moderation = std::make_shared<const Moderation>(Moderation{
            std::exchange(m_mechanisms[m_outcome], *std::move(mechanism)), *std::move(formula)});
    }
}

void Model::findLinks()
{
    std::map<std::string, std::vector<NodeId>> members;
    for (const NodeId node : m_order) {
        const VariableDefinition& variable = definition(node);
        if (node != m_outcome && variable.computed) {
            m_computed.push_back(node);
        } else if (node != m_outcome && !variable.category.empty() &&
                   kind(node) == ValueKind::Binary) {
            members[variable.category].push_back(node);
        }
    }
    m_categories = PerNode<std::vector<NodeId>>(size());
    for (const auto& [name, nodes] : members) {
        for (const NodeId node : nodes.size() > 1 ? nodes : std::vector<NodeId>()) {
            m_categories[node] = nodes;
        }
    }
}

Result<Model> Model::withEquations(std::vector<Replacement> replacements) const
{
    Model model = *this;
    for (Replacement& replacement : replacements) {
        const NodeId node = replacement.node;
        auto mechanism =
            equationOf(std::move(replacement.equation)).and_then([&](const Equation& own) {
                return compile(own, definition(node), m_graph);
            });
        if (!mechanism) {
            return fail("equation of {}: {}", quote(name(node)), mechanism.error().message);
        }
        model.m_mechanisms[node] = *std::move(mechanism);
        if (node == m_outcome) {
            model.m_moderation.reset();
        }
    }
    return model;
}

Result<void> Model::addMechanism(NodeId node)
{
    VariableDefinition& variable = m_variables[node];
    const auto equation = parseEquation(variable.equation);
    auto mechanism = equation.and_then(
        [&](const Equation& parsed) { return compile(parsed, variable, m_graph); });
    if (!mechanism) {
        return fail(describe(mechanism.error(), variable.name, variable.equation));
    }
    for (const std::string& parent : equation->names()) {
        if (const auto added = m_graph.addEdge({*m_graph.find(parent), node}); !added) {
            return failAt(fmt::format("equation of \"{}\"", variable.name), added.error());
        }
    }
    if (const auto completed = completeValues(variable, (*mechanism)->levelCount()); !completed) {
        return failAt(fmt::format("variable \"{}\"", variable.name), completed.error());
    }
    m_mechanisms.append(*std::move(mechanism));
    return {};
}

ValueKind Model::kind(NodeId node) const
{
    return mechanism(node).kind();
}

std::string Model::format(NodeId node, double value, int digits) const
{
    return isGap(value)           ? ""
           : levels(node).empty() ? formatNumber(value, digits)
                                  : levels(node).at(static_cast<std::size_t>(value));
}

Result<void> Model::checkValue(NodeId node, double value) const
{
    if (!std::isfinite(value)) {
        return fail("\"{}\" has no value", name(node));
    }
    const Domain& allowed = domain(node);
    if (!levels(node).empty() && allowed.nearest(value) != value) {
        return fail("\"{}\": {} is none of its levels {}", name(node), value,
                    quoteList(levels(node)));
    }
    if (value < allowed.min) {
        return fail("\"{}\": {} is below {}, the least it can be", name(node), value, allowed.min);
    }
    if (value > allowed.max) {
        return fail("\"{}\": {} is above {}, the most it can be", name(node), value, allowed.max);
    }
    return {};
}

} // namespace icr
