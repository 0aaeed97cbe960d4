#include "core/project/document/OtherModels.h"

#include "core/model/DrawBank.h"
#include "core/project/document/HiddenEffects.h"
#include "core/project/document/ModelColumns.h"

namespace icr {

namespace {

constexpr std::uint64_t posteriorStream = 0xb007;

/// With the parents in the order of their names, so that the order of the variables has no part in
/// what is drawn.
Result<EquationSampler> samplerOf(const Column& column, std::vector<const Column*> parents,
                                  MechanismOptions options)
{
    std::map<const Column*, Trend> trends;
    for (std::size_t at = 0; at < parents.size(); ++at) {
        trends[parents[at]] = options.trends[at];
    }
    std::ranges::sort(parents, {}, &Column::name);
    std::ranges::transform(parents, options.trends.begin(),
                           [&](const Column* parent) { return trends[parent]; });
    return EquationSampler::of(column, parents, options);
}

} // namespace

std::vector<NodeId> nodesToRefit(const Project& project, const Model& model)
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

Result<std::vector<EquationSampler>> samplersOf(const Project& project, const Model& model,
                                                Threads threads, const std::stop_token& stop)
{
    const std::vector<NodeId> nodes = nodesToRefit(project, model);
    if (nodes.empty()) {
        return fail("intervals come from fitting the equations again, but none that improvement "
                    "depends on was fitted from a table");
    }
    const auto columns = columnsOf(project, model);
    ICR_TRY(columns);
    std::vector<std::optional<Result<EquationSampler>>> results(nodes.size());
    forEachInParallel(nodes.size(), threads, [&](std::size_t at) {
        const NodeId node = nodes[at];
        results[at] = stop.stop_requested()
                          ? failAsCancelled()
                          : samplerOf(*(*columns)[node], parentColumns(*columns, model, node),
                                      fitOptionsOf(project, model, node, stop));
    });
    std::vector<EquationSampler> samplers;
    for (std::optional<Result<EquationSampler>>& result : results) {
        ICR_TRY(*result);
        samplers.push_back(**std::move(result));
    }
    return samplers;
}

Result<std::vector<Context>>
contextsWith(const Project& project, const Context& context, std::size_t count, Threads threads,
             const std::stop_token& stop,
             const std::function<std::vector<std::string>(std::size_t)>& equationsOf)
{
    const std::vector<NodeId> nodes = nodesToRefit(project, context.model);
    const auto adjustments = withOrdinaryFits(project, stop).and_then([&](const Project& ordinary) {
        return hiddenAdjustments(ordinary, stop);
    });
    ICR_TRY(adjustments);
    std::vector<std::optional<Result<Model>>> models(count);
    forEachInParallel(count, threads, [&](std::size_t at) {
        std::vector<std::string> equations =
            stop.stop_requested() ? std::vector<std::string>() : equationsOf(at);
        std::vector<Model::Replacement> replacements;
        replacements.reserve(equations.size());
        for (std::string& equation : equations) {
            const NodeId node = nodes[replacements.size()];
            if (const auto own = adjustments->find(project.variables[indexOf(node)].id);
                own != adjustments->end()) {
                equation = own->second.appliedTo(equation).value_or("");
            }
            replacements.push_back({node, equation});
        }
        models[at] = context.model.withEquations(replacements);
    });
    if (stop.stop_requested()) {
        return failAsCancelled();
    }
    std::vector<Context> contexts;
    std::optional<Error> failure;
    for (std::optional<Result<Model>>& model : models) {
        if (*model) {
            Context& own = contexts.emplace_back(context);
            own.model = **std::move(model);
            own.draws =
                std::make_shared<DrawBank>(own.model, derive(context.seed, contexts.size()));
        } else {
            failure = model->error();
        }
    }
    // An odd sample is no reason to give up, unless it is common.
    if (4 * contexts.size() < 3 * count) {
        return failAt("too many of the other fits are not valid", *failure);
    }
    return contexts;
}

Result<std::vector<Context>> drawContexts(const Project& project, const Context& context,
                                          Threads threads, const std::stop_token& stop)
{
    const auto samplers = samplersOf(project, context.model, threads, stop);
    ICR_TRY(samplers);
    std::vector<std::vector<std::string>> ofNodes(samplers->size());
    forEachInParallel(ofNodes.size(), threads, [&](std::size_t at) {
        ofNodes[at] = (*samplers)[at].draw(posteriorDrawCount,
                                           derive(derive(project.seed, posteriorStream), at));
    });
    return contextsWith(project, context, posteriorDrawCount, threads, stop, [&](std::size_t at) {
        std::vector<std::string> equations(ofNodes.size());
        std::ranges::transform(ofNodes, equations.begin(),
                               [at](std::vector<std::string>& all) { return std::move(all[at]); });
        return equations;
    });
}

} // namespace icr
