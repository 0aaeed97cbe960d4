#include "core/model/Completions.h"

#include "core/model/GapSampler.h"
#include "core/model/HiddenPoints.h"
#include "core/model/Mechanism.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace icr {
namespace {

constexpr std::size_t chainsOfPerson = 4 * batchSize;
/// Each chain gives so many values, a few moves apart.
constexpr std::size_t statesOfChain = 4;
/// Each multiplies the work of a forecast that draws nothing.
constexpr std::size_t mostCompletions = 32;

/// With the chance that the outcome's own equation gives each.
void addStates(const GapSampler& sampler, const Model& model, const Values& person,
               const NodeSet& unseen, std::span<const NodeId> nodes, std::vector<Completion>& all)
{
    PerNode<Lanes> lanes(model.size());
    Program::Workspace workspace;
    for (std::size_t first = 0; first < chainsOfPerson; first += batchSize) {
        for (const NodeId node : model.order()) {
            const bool isOwn = unseen[node] && !isGap(person[node]);
            lanes[node] = isOwn ? Lanes::of(person[node]) : Lanes{&sampler.column(node)[first]};
        }
        const Lanes chances =
            model.mechanism(model.outcome()).program().run(lanes, batchSize, workspace)[0];
        for (std::size_t lane = 0; lane < batchSize; ++lane) {
            Completion& own = all.emplace_back();
            own.weight = 1.0 / (chainsOfPerson * statesOfChain);
            own.favourable = isGap(chances[lane]) ? 0 : chances[lane];
            std::ranges::transform(nodes, std::back_inserter(own.values),
                                   [&](NodeId node) { return lanes[node][lane]; });
        }
    }
}

/// By the chance that the outcome's own equation gives them.
std::vector<Completion> sampledCompletions(const Model& model, const Values& person,
                                           const NodeSet& unseen, std::span<const NodeId> nodes)
{
    PerNode<std::vector<double>> columns;
    for (const NodeId node : model.graph().nodes()) {
        const bool known = !unseen[node] && node != model.outcome() && !model.isHidden(node);
        columns.append(std::vector(chainsOfPerson, known ? person[node] : gap));
    }
    GapSampler sampler(model, std::move(columns), Seed{0});
    constexpr std::size_t warmUp = 3;
    std::vector<Completion> all;
    for (std::size_t sweep = 0; sweep < warmUp + statesOfChain; ++sweep) {
        sampler.leap(model, sweep < warmUp ? 4 : 1);
        sampler.wander(model, 4);
        sampler.advance(model, 1);
        if (sweep >= warmUp) {
            addStates(sampler, model, person, unseen, nodes, all);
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

/// What a few completions should have the same means of as all: the chance of the outcome, which
/// counts most, the values, their products with that chance, their squares and, if they are few,
/// their products. Each is centred.
std::vector<std::vector<double>> traitsOf(std::span<const Completion> all)
{
    constexpr std::size_t mostValuesToPair = 4;
    std::vector<std::vector<double>> traits;
    const auto add = [&](double weight, const auto& valueAt) {
        std::vector<double> trait(all.size());
        for (std::size_t at = 0; at < all.size(); ++at) {
            trait[at] = valueAt(at);
        }
        const auto count = static_cast<double>(all.size());
        const double mean = std::accumulate(trait.begin(), trait.end(), 0.0) / count;
        std::ranges::for_each(trait, [mean](double& own) { own -= mean; });
        const double squares = std::inner_product(trait.begin(), trait.end(), trait.begin(), 0.0);
        std::ranges::for_each(trait, [&](double& own) {
            own *= squares > 1e-24 ? weight / std::sqrt(squares / count) : 0;
        });
        traits.push_back(std::move(trait));
    };
    const std::size_t values = all.front().values.size();
    for (std::size_t value = 0; value < values; ++value) {
        add(1, [&](std::size_t at) { return all[at].values[value]; });
    }
    for (std::size_t first = 0; first < values; ++first) {
        for (std::size_t second = values <= mostValuesToPair ? 0 : first; second <= first;
             ++second) {
            add(0.5, [&](std::size_t at) { return traits[first][at] * traits[second][at]; });
        }
    }
    add(2 * std::sqrt(static_cast<double>(values)),
        [&](std::size_t at) { return all[at].favourable; });
    const std::size_t chance = traits.size() - 1;
    for (std::size_t value = 0; value < values; ++value) {
        add(1, [&](std::size_t at) { return traits[chance][at] * traits[value][at]; });
    }
    return traits;
}

/// From each run, the one that best makes up for what the others are off (herding; Welling, 2009).
/// The first pass knows only those before it.
std::vector<Completion> representatives(std::span<const Completion> all)
{
    constexpr std::size_t passes = 3;
    const std::size_t run = all.size() / mostCompletions;
    const std::vector<std::vector<double>> traits = traitsOf(all);
    std::vector<double> owed(traits.size());
    std::vector<std::size_t> chosen(mostCompletions);
    for (std::size_t turn = 0; turn < passes * chosen.size(); ++turn) {
        std::size_t& best = chosen[turn % chosen.size()];
        const std::size_t first = turn % chosen.size() * run;
        std::vector<double> distances(run);
        for (std::size_t trait = 0; trait < traits.size(); ++trait) {
            const auto own = std::span(traits[trait]).subspan(first, run);
            owed[trait] += turn < chosen.size() ? std::accumulate(own.begin(), own.end(), 0.0) /
                                                      static_cast<double>(run)
                                                : traits[trait][best];
            for (std::size_t at = 0; at < run; ++at) {
                distances[at] += (own[at] - owed[trait]) * (own[at] - owed[trait]);
            }
        }
        best = first +
               static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
        for (std::size_t trait = 0; trait < traits.size(); ++trait) {
            owed[trait] -= traits[trait][best];
        }
    }
    std::vector<Completion> few;
    for (const std::size_t at : chosen) {
        few.emplace_back(all[at]).weight = 1.0 / mostCompletions;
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
