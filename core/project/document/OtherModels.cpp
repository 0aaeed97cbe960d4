#include "core/project/document/OtherModels.h"

#include "core/fit/EquationSampler.h"
#include "core/model/Compiler.h"
#include "core/model/DrawBank.h"
#include "core/project/document/GapFilling.h"
#include "core/project/document/HiddenEffects.h"
#include "core/project/document/ModelColumns.h"

namespace icr {

namespace {

constexpr std::uint64_t posteriorStream = 0xb007;

/// A person's own values stand in for the features without parents, and only the outcome's children
/// tell about it. The members of a category keep their equations.
std::vector<NodeId> nodesWithPosterior(const Project& project, const Model& model)
{
    std::vector<NodeId> nodes;
    for (const NodeId node : model.graph().nodes()) {
        const bool matters =
            node == model.outcome() || model.graph().hasEdge({model.outcome(), node}) ||
            (model.role(node) == CausalRole::Cause && !model.graph().parents(node).empty());
        if (project.table && matters && project.variables[indexOf(node)].fitted &&
            model.category(node).empty()) {
            nodes.push_back(node);
        }
    }
    // Each gets its random numbers by its place here.
    std::ranges::sort(nodes, {}, [&](NodeId node) { return model.name(node); });
    return nodes;
}

struct DrawnEquations {
    std::vector<Expression> equations;
    std::map<Edge, double> pValues;
};

Result<std::vector<DrawnEquations>> drawEquations(const Project& project, const Model& model,
                                                  std::span<const NodeId> nodes, std::size_t count,
                                                  Threads threads, const std::stop_token& stop)
{
    // Once, and not by each thread for itself.
    gapFillsOf(project, threads, stop);
    std::vector<Result<DrawnEquations>> drawn(nodes.size(), failAsCancelled());
    forEachInParallel(nodes.size(), threads, [&](std::size_t at) {
        if (!stop.stop_requested()) {
            drawn[at] =
                samplerOf(project, model, nodes[at], stop).map([&](const EquationSampler& sampler) {
                    return DrawnEquations{
                        sampler.draw(count, derive(derive(project.seed, posteriorStream), at)),
                        testArrowsInto(nodes[at], model, sampler)};
                });
        }
    });
    std::vector<DrawnEquations> all;
    for (auto& own : drawn) {
        if (stop.stop_requested() || !own) {
            return own ? failAsCancelled() : fail(own.error());
        }
        all.push_back(*std::move(own));
    }
    return all;
}

} // namespace

// With the parents in the order of their names, so that the order of the variables has no part in
// what is drawn.
Result<EquationSampler> samplerOf(const Project& project, const Model& model, NodeId node,
                                  const std::stop_token& stop)
{
    const auto columns = columnsOf(project, model);
    ICR_TRY(columns);
    std::vector<const Column*> parents = parentColumns(*columns, model, node);
    MechanismOptions options = fitOptionsOf(project, model, node, stop);
    std::map<const Column*, Trend> trends;
    for (std::size_t at = 0; at < parents.size(); ++at) {
        trends[parents[at]] = options.trends[at];
    }
    std::ranges::sort(parents, {}, &Column::name);
    std::ranges::transform(parents, options.trends.begin(),
                           [&](const Column* parent) { return trends[parent]; });
    return EquationSampler::of(*(*columns)[node], parents, options);
}

std::map<Edge, double> testArrowsInto(NodeId node, const Model& model,
                                      const EquationSampler& sampler)
{
    std::vector<NodeId> parents = model.graph().parents(node);
    std::erase_if(parents, [&](NodeId parent) { return model.isHidden(parent); });
    std::vector<std::set<std::string>> groups;
    for (const NodeId parent : parents) {
        std::set<std::string>& group = groups.emplace_back(std::set{model.name(parent)});
        for (const NodeId member : model.category(parent)) {
            group.insert(model.name(member));
        }
    }
    std::map<Edge, double> pValues;
    for (const double p : sampler.pValues(groups)) {
        pValues.emplace(Edge{parents[pValues.size()], node}, p);
    }
    return pValues;
}

bool hasPosterior(const Project& project, const Model& model)
{
    return !nodesWithPosterior(project, model).empty();
}

Context withModel(const Context& context, Model model, Seed seed)
{
    Context other = context;
    other.model = std::move(model);
    other.draws = std::make_shared<DrawBank>(other.model, seed);
    other.evidence.reset();
    return other;
}

Result<PosteriorDraws> drawPosterior(const Project& project, const Context& context,
                                     Threads threads, const std::stop_token& stop,
                                     std::size_t count)
{
    if (count < fewestPosteriorDraws) {
        return fail("an interval needs at least {} draws, not {}", fewestPosteriorDraws, count);
    }
    const std::vector<NodeId> nodes = nodesWithPosterior(project, context.model);
    auto equations = drawEquations(project, context.model, nodes, count, threads, stop);
    ICR_TRY(equations);
    const auto adjustments = withOrdinaryFits(project, stop).and_then([&](const Project& ordinary) {
        return hiddenAdjustments(ordinary, stop);
    });
    ICR_TRY(adjustments);
    std::vector<Result<Model>> models(count, failAsCancelled());
    forEachInParallel(count, threads, [&](std::size_t draw) {
        std::vector<Model::Replacement> replacements;
        for (std::size_t at = 0; at < nodes.size() && !stop.stop_requested(); ++at) {
            Expression& equation = (*equations)[at].equations[draw];
            const auto hidden = adjustments->find(project.variables[indexOf(nodes[at])].id);
            replacements.push_back({nodes[at], hidden == adjustments->end()
                                                   ? std::move(equation)
                                                   : hidden->second.appliedTo(equation)});
        }
        models[draw] = context.model.withEquations(std::move(replacements));
    });
    if (stop.stop_requested()) {
        return failAsCancelled();
    }
    PosteriorDraws posterior;
    for (DrawnEquations& own : *equations) {
        posterior.pValues.merge(own.pValues);
    }
    std::vector<Context>& contexts = posterior.contexts;
    for (Result<Model>& model : models) {
        if (model) {
            contexts.push_back(
                withModel(context, *std::move(model), derive(context.seed, contexts.size() + 1)));
        }
    }
    // An odd draw is no reason to give up, unless it is common.
    if (4 * contexts.size() < 3 * count) {
        return failAt("too many of the other fits are not valid",
                      std::ranges::find_if(models, std::logical_not())->error());
    }
    return posterior;
}

} // namespace icr
