#include "core/model/Completions.h"

#include "core/model/GapSampler.h"
#include "core/model/HiddenPoints.h"
#include "core/model/Mechanism.h"

#include <algorithm>
#include <ranges>

namespace icr {
namespace {

constexpr std::size_t chainsOfPerson = 4 * batchSize;
/// Each multiplies the work of a forecast that draws nothing.
constexpr std::size_t mostCompletions = 32;

/// One for each chain, by the chance that the outcome's own equation gives them.
std::vector<Completion> sampledCompletions(const Model& model, const Values& person,
                                           const NodeSet& unseen, std::span<const NodeId> nodes)
{
    PerNode<std::vector<double>> columns;
    for (const NodeId node : model.graph().nodes()) {
        const bool known = !unseen[node] && node != model.outcome() && !model.isHidden(node);
        columns.append(std::vector(chainsOfPerson, known ? person[node] : gap));
    }
    GapSampler sampler(model, std::move(columns), Seed{0});
    for (int sweep = 0; sweep < 3; ++sweep) {
        sampler.leap(model, 8);
        sampler.advance(model, 2);
    }
    std::vector<Completion> all(chainsOfPerson);
    PerNode<Lanes> lanes(model.size());
    Program::Workspace workspace;
    for (std::size_t first = 0; first < all.size(); first += batchSize) {
        for (const NodeId node : model.order()) {
            const bool isOwn = unseen[node] && !isGap(person[node]);
            lanes[node] = isOwn ? Lanes::of(person[node]) : Lanes{&sampler.column(node)[first]};
        }
        const Lanes chances =
            model.mechanism(model.outcome()).program().run(lanes, batchSize, workspace)[0];
        for (std::size_t lane = 0; lane < batchSize; ++lane) {
            Completion& own = all[first + lane];
            own.weight = 1.0 / chainsOfPerson;
            own.favourable = isGap(chances[lane]) ? 0 : chances[lane];
            std::ranges::transform(nodes, std::back_inserter(own.values),
                                   [&](NodeId node) { return lanes[node][lane]; });
        }
    }
    std::ranges::sort(all, {},
                      [](const Completion& own) { return std::tie(own.favourable, own.values); });
    return all;
}

/// Equal neighbours become one.
std::vector<Completion> merged(const std::vector<Completion>& sorted)
{
    std::vector<Completion> distinct;
    for (const Completion& own : sorted) {
        if (!distinct.empty() && distinct.back().values == own.values) {
            distinct.back().weight += own.weight;
        } else {
            distinct.push_back(own);
        }
    }
    return distinct;
}

/// One from the middle of each run, such that together they keep the mean chance of the outcome.
std::vector<Completion> representatives(std::span<const Completion> all)
{
    const std::size_t run = all.size() / mostCompletions;
    std::vector<Completion> few;
    double owed = 0;
    for (std::size_t first = 0; first < all.size(); first += run) {
        for (const Completion& own : all.subspan(first, run)) {
            owed += own.favourable / static_cast<double>(run);
        }
        few.push_back(*std::ranges::min_element(
            all.subspan(first + run / 4, run / 2), {},
            [owed](const Completion& own) { return std::abs(own.favourable - owed); }));
        few.back().weight = 1.0 / mostCompletions;
        owed -= few.back().favourable;
    }
    return few;
}

} // namespace

Unknowns::Unknowns(const Model& model, const Values& person)
    : nodes(model.hidden()), idle(model.size(), false)
{
    const auto lacks = [&](NodeId node) {
        return node != model.outcome() && !model.isHidden(node) && isGap(person[node]);
    };
    for (const NodeId node : model.order() | std::views::reverse) {
        idle[node] =
            lacks(node) && (model.definition(node).notApplicable ||
                            std::ranges::all_of(model.graph().children(node),
                                                [&](NodeId child) { return idle[child]; }));
    }
    std::ranges::copy_if(model.features(), std::back_inserter(nodes),
                         [&](NodeId node) { return lacks(node) && !idle[node]; });
}

Values withCodes(const Model& model, Values person)
{
    for (const NodeId node : model.features()) {
        if (isGap(person[node])) {
            person[node] = model.definition(node).notApplicable.value_or(gap);
        }
    }
    return person;
}

Result<std::vector<Completion>> completionsOf(const Model& model, const Values& person,
                                              const NodeSet& unseen)
{
    const Unknowns unknowns(model, person);
    HiddenIntegrator integrator(model, person, unknowns, unseen);
    if (unknowns.nodes.size() == model.hidden().size()) {
        return integrator.quadrature();
    }
    std::vector<Completion> all = sampledCompletions(model, person, unseen, unknowns.nodes);
    for (Completion& own : all) {
        own.favourable = integrator.weighed(own).favourable;
    }
    std::vector<Completion> distinct = merged(all);
    return distinct.size() <= mostCompletions ? distinct : merged(representatives(all));
}

} // namespace icr
