#include "core/plotdata/TotalEffects.h"

#include "core/base/Numbers.h"
#include "core/model/ModelState.h"
#include "core/model/Sampling.h"
#include "core/plotdata/LaneDraws.h"

#include <set>

namespace icr {
namespace {

constexpr std::size_t peopleForEffects = 64 * batchSize;
/// The draws only tell how far a figure may lie from the estimate, for which fewer people do.
constexpr std::size_t peopleForBands = 4 * batchSize;

/// For each effect, the risk at each value of its curve.
using CurveRisks = std::vector<std::vector<double>>;

/// The same people under one action after another.
class Population {
public:
    Population(const Model& model, std::size_t people, Seed seed)
        : m_model(model), m_state(model), m_people(people), m_draws(model.size()),
          m_columns(model.size())
    {
        for (const NodeId node : model.order()) {
            if (model.role(node) == CausalRole::Cause) {
                m_causes.push_back(node);
                m_draws[node] = stratifiedDraws(model.mechanism(node), people,
                                                Random(derive(seed, streamOf(model.name(node)))));
                m_columns[node].resize(batchSize);
            }
        }
    }

    Result<double> riskAfter(Change change)
    {
        double risk = 0;
        for (std::size_t first = 0; first < m_people; first += batchSize) {
            for (const NodeId node : m_causes) {
                const auto parameters =
                    node == change.node ? Parameters() : m_state.parameters(node, batchSize);
                ICR_TRY(parameters);
                std::vector<double>& column = m_columns[node];
                const Lanes values = node == change.node
                                         ? Lanes::of(change.value)
                                         : m_model.mechanism(node).recompute(
                                               nullptr, *parameters, {&m_draws[node][first]},
                                               {column.data(), batchSize});
                for (std::size_t lane = 0; lane < batchSize && values.column != column.data();
                     ++lane) {
                    column[lane] = values[lane];
                }
                m_state.set(node, {column.data()});
            }
            const auto parameters = m_state.parameters(m_model.outcome(), batchSize);
            ICR_TRY(parameters);
            std::array<double, batchSize> logs{};
            addLikelihood(m_model.mechanism(m_model.outcome()), *parameters, 0, logs);
            std::ranges::for_each(logs, [&](double own) { risk += std::exp(own); });
        }
        return risk / static_cast<double>(m_people);
    }

private:
    const Model& m_model;
    ModelState m_state;
    std::size_t m_people;
    std::vector<NodeId> m_causes;
    PerNode<std::vector<double>> m_draws;
    PerNode<std::vector<double>> m_columns;
};

Result<CurveRisks> risksUnder(const Model& model, std::span<const TotalEffect> effects,
                              std::size_t people, Seed seed, const std::stop_token& stop)
{
    Population population(model, people, seed);
    CurveRisks risks(effects.size());
    for (std::size_t at = 0; at < effects.size(); ++at) {
        for (const TotalEffect::Risk& point : effects[at].curve) {
            const auto risk = stop.stop_requested()
                                  ? failAsCancelled()
                                  : population.riskAfter({effects[at].node, point.value});
            ICR_TRY(risk);
            risks[at].push_back(*risk);
        }
    }
    return risks;
}

/// With its values, and no figures yet.
TotalEffect layOutEffect(NodeId node, const Context& context, std::span<const Values> people)
{
    const Model& model = context.model;
    TotalEffect effect{node};
    const std::size_t levels = model.levels(node).size();
    for (std::size_t level = 0; level < levels; ++level) {
        effect.curve.push_back({static_cast<double>(level)});
        if (level + 1 == levels || (level > 0 && model.kind(node) == ValueKind::Unordered)) {
            effect.contrasts.push_back({0, static_cast<double>(level)});
        }
    }
    if (levels > 0) {
        return effect;
    }
    std::vector<double> values(people.size());
    std::ranges::transform(people, values.begin(), [node](const Values& own) { return own[node]; });
    std::ranges::sort(values);
    const auto tidy = [&](double value) {
        const double unit = roundStep(context.summaries[node].scale() / 20);
        return model.domain(node).nearest(roundToDigits(std::round(value / unit) * unit, 12) + 0.0);
    };
    const auto percentile = [&](std::size_t share) {
        return tidy(values[values.size() * share / 100]);
    };
    std::set<double> grid{percentile(25), percentile(75)};
    effect.contrasts = {grid.size() == 2 ? TotalEffect::Contrast{percentile(25), percentile(75)}
                                         : TotalEffect::Contrast{percentile(5), percentile(95)}};
    grid.insert({percentile(5), percentile(95)});
    for (int step = 1; step < 6; ++step) {
        grid.insert(tidy(std::lerp(percentile(5), percentile(95), step / 6.0)));
    }
    std::ranges::transform(grid, std::back_inserter(effect.curve),
                           [](double value) { return TotalEffect::Risk{value}; });
    return effect;
}

/// `rough` is the estimate over the people of the draws.
void fillEffect(TotalEffect& effect, const std::vector<double>& risks,
                const std::vector<double>& rough, std::vector<std::vector<double>> draws)
{
    for (std::vector<double>& draw : draws) {
        for (std::size_t at = 0; at < draw.size(); ++at) {
            draw[at] = std::min(1.0, rough[at] > 0 ? draw[at] * risks[at] / rough[at] : draw[at]);
        }
    }
    const auto figureOf = [&](const std::function<double(const std::vector<double>&)>& measure) {
        std::vector<double> drawn(draws.size());
        std::ranges::transform(draws, drawn.begin(), measure);
        std::erase_if(drawn, isGap);
        return EffectFigure{measure(risks),
                            drawn.empty() ? std::nullopt
                                          : std::optional(credibleInterval(drawn, measure(risks)))};
    };
    for (std::size_t at = 0; at < risks.size(); ++at) {
        effect.curve[at].risk = figureOf([at](const auto& own) { return own[at]; });
    }
    for (TotalEffect::Contrast& contrast : effect.contrasts) {
        const auto placeOf = [&](double value) {
            return static_cast<std::size_t>(
                std::ranges::find(effect.curve, value, &TotalEffect::Risk::value) -
                effect.curve.begin());
        };
        const std::size_t from = placeOf(contrast.from);
        const std::size_t to = placeOf(contrast.to);
        contrast.difference = figureOf([=](const auto& own) { return own[to] - own[from]; });
        contrast.ratio =
            figureOf([=](const auto& own) { return own[from] > 0 ? own[to] / own[from] : gap; });
    }
}

} // namespace

std::vector<NodeId> leversOf(const Context& context)
{
    const Model& model = context.model;
    std::vector<NodeId> levers = model.features();
    std::erase_if(levers, [&](NodeId node) {
        return model.role(node) != CausalRole::Cause ||
               context.rules[node].change == Permission::Locked ||
               model.definition(node).computed || !model.category(node).empty();
    });
    return levers;
}

Result<std::vector<TotalEffect>>
totalEffects(const Context& context, const PosteriorDraws* posterior, const FitControl& control)
{
    const auto people = sample(context.model, 4000, context.seed);
    ICR_TRY(people);
    std::vector<TotalEffect> effects;
    for (const NodeId node : leversOf(context)) {
        if (TotalEffect effect = layOutEffect(node, context, *people); effect.curve.size() > 1) {
            effects.push_back(std::move(effect));
        }
    }
    // The estimate, the same over fewer people, and then the draws.
    std::vector<Result<CurveRisks>> risks(
        2 + (posterior != nullptr ? posterior->contexts.size() : 0), failAsCancelled());
    forEachCounted(risks.size(), control, [&](std::size_t at) {
        risks[at] =
            risksUnder(at < 2 ? context.model : posterior->contexts[at - 2].model, effects,
                       at == 0 ? peopleForEffects : peopleForBands, context.seed, control.stop);
    });
    ICR_TRY(control.stop.stop_requested() ? failAsCancelled() : risks[0]);
    ICR_TRY(risks[1]);
    for (std::size_t at = 0; at < effects.size(); ++at) {
        std::vector<std::vector<double>> draws;
        for (const Result<CurveRisks>& draw : std::span(risks).subspan(2)) {
            if (draw) {
                draws.push_back((*draw)[at]);
            }
        }
        fillEffect(effects[at], (*risks[0])[at], (*risks[1])[at], std::move(draws));
    }
    return effects;
}

} // namespace icr
