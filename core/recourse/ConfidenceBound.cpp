#include "core/recourse/ConfidenceBound.h"

#include "core/model/MechanismRanges.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace icr {
namespace {

/// Beyond this many combinations, a variable's levels are bounded together.
constexpr double mostBoundedCombinations = 128;

/// The largest mean of the bounds under any chances within the ranges that add up to 1.
double largestMean(std::span<const ValueRange> chances, std::span<double> bounds)
{
    double mean = 0;
    double left = 1;
    for (std::size_t level = 0; level < chances.size(); ++level) {
        mean += chances[level].low * bounds[level];
        left -= chances[level].low;
    }
    for (std::size_t turn = 0; turn < chances.size() && left > 0; ++turn) {
        const auto best = std::ranges::max_element(bounds);
        const ValueRange chance = chances[static_cast<std::size_t>(best - bounds.begin())];
        const double added = std::min(left, chance.high - chance.low);
        mean += added * std::exchange(*best, -1);
        left -= added;
    }
    return mean;
}

} // namespace

ConfidenceBound::ConfidenceBound(const Forecast& forecast, const ActionSpace& space, Method method,
                                 std::vector<Clash> clashes)
    : m_forecast(forecast), m_model(forecast.context().model), m_space(space), m_method(method),
      m_clashes(std::move(clashes)), m_set(m_model.size()), m_setTo(m_model.size()),
      m_altered(m_model.size()), m_values(m_model.size())
{
    // A member of a category counts as set when another is, without being part of the action.
    std::erase_if(m_clashes,
                  [this](const Clash& clash) { return !m_model.category(clash.effect).empty(); });
    NodeSet reached(m_model.size());
    for (const Axis& axis : space.axes()) {
        reached[axis.node()] = true;
        for (const NodeId member : m_model.category(axis.node())) {
            reached[member] = true;
        }
    }
    for (const NodeId node : m_model.order()) {
        m_values[node] = ValueRange::of(forecast.person()[node]);
        const std::vector<NodeId>& parents = m_model.graph().parents(node);
        const bool follows = method != Method::Ce || m_model.definition(node).computed;
        reached[node] =
            reached[node] || (follows && std::ranges::any_of(parents, [&](NodeId parent) {
                                  return reached[parent];
                              }));
        const bool wanted = !aimsAtImprovement(method) || m_model.role(node) == CausalRole::Cause;
        if (node == m_model.outcome() ? method != Method::Ce : reached[node] && wanted) {
            m_steps.push_back({node, follows ? parents : std::vector<NodeId>(),
                               RangeProgram(m_model.mechanism(node).program())});
        }
    }
}

std::size_t ConfidenceBound::work() const
{
    return std::accumulate(
        m_steps.begin(), m_steps.end(), m_work,
        [](std::size_t sum, const Step& step) { return sum + step.program.work(); });
}

double ConfidenceBound::over(std::span<const MoveRange> box)
{
    impose(box);
    const bool clashes = std::ranges::any_of(m_clashes, [this](const Clash& clash) {
        return m_set[clash.cause] == Extent::Surely && m_set[clash.effect] == Extent::Surely &&
               m_setTo[clash.cause].low >= clash.low && m_setTo[clash.cause].high <= clash.high;
    });
    return clashes ? 0 : walk({});
}

void ConfidenceBound::impose(std::span<const MoveRange> box)
{
    for (const Step& step : m_steps) {
        m_set[step.node] = Extent::Never;
    }
    const auto allow = [this](NodeId node, Extent extent, ValueRange values) {
        m_setTo[node] = m_set[node] == Extent::Never ? values : m_setTo[node].joined(values);
        m_set[node] = std::max(m_set[node], extent);
    };
    for (std::size_t at = 0; at < box.size(); ++at) {
        const auto [low, high] = box[at];
        if (low == 0 && high == 0) {
            continue;
        }
        const Axis& axis = m_space.axes()[at];
        const Extent extent = box[at].holdsZero() ? Extent::Maybe : Extent::Surely;
        allow(axis.node(), extent,
              {axis.value(low == 0 ? 1 : low), axis.value(high == 0 ? -1 : high)});
        // Whoever enters or leaves one member of a category is then in none of the others.
        for (const NodeId member : m_model.category(axis.node())) {
            if (member != axis.node()) {
                allow(member, extent, {0, 0});
            }
        }
    }
    m_work += m_steps.size();
}

const Evidence* ConfidenceBound::evidenceOf(NodeId node, Outcome before) const
{
    return isForSubpopulation(m_method) ? nullptr : &m_forecast.abduction().evidence(node, before);
}

ConfidenceBound::Extent ConfidenceBound::reachOf(const Step& step) const
{
    Extent reach = Extent::Never;
    for (const NodeId parent : step.parents) {
        reach = std::max(reach, m_altered[parent]);
    }
    return reach;
}

ValueRange ConfidenceBound::follow(Step& step, Extent reach, Outcome before)
{
    const ValueRange own = ValueRange::of(m_forecast.person()[step.node]);
    if (reach == Extent::Never) {
        return own;
    }
    const Mechanism& mechanism = m_model.mechanism(step.node);
    const Evidence* evidence = m_method == Method::Ce ? nullptr : evidenceOf(step.node, before);
    const Domain& domain = m_model.domain(step.node);
    const bool revealed =
        mechanism.levelCount() == 0 && evidence != nullptr && mechanism.isRevealedBy(*evidence);
    const ValueRange values = revealed
                                  ? encloseValue(mechanism, *evidence, step.program.run(m_values))
                                  : ValueRange{domain.min, domain.max};
    return reach == Extent::Surely && m_method != Method::Ce ? values : values.joined(own);
}

double ConfidenceBound::walk(Walk path)
{
    for (; path.step < m_steps.size(); ++path.step) {
        Step& step = m_steps[path.step];
        const NodeId node = step.node;
        const Extent reach = reachOf(step);
        m_work += 4 + step.parents.size();
        m_altered[node] = std::max(reach, m_set[node]);
        if (node == m_model.outcome()) {
            return overOutcome(path);
        }
        const auto levels = static_cast<double>(m_model.mechanism(node).levelCount());
        // A person keeps their level while its causes stay, so their chances also hold if nothing
        // reaches it. Fresh noise is drawn only where something does.
        const bool summable =
            m_method != Method::Ce && levels > 0 &&
            levels * path.combinations <= mostBoundedCombinations &&
            reach >= (isForSubpopulation(m_method) ? Extent::Surely : Extent::Maybe);
        if (summable && m_set[node] != Extent::Surely) {
            path.combinations *= m_set[node] == Extent::Maybe ? 2 : 1;
            const double following = overLevels(path, evidenceOf(node, path.before));
            m_values[node] = m_setTo[node];
            return m_set[node] == Extent::Never
                       ? following
                       : std::max(following, walk({path.step + 1, path.before, path.combinations}));
        }
        m_values[node] = m_set[node] == Extent::Surely ? m_setTo[node]
                         : m_set[node] == Extent::Maybe
                             ? m_setTo[node].joined(follow(step, reach, path.before))
                             : follow(step, reach, path.before);
    }
    return finish();
}

double ConfidenceBound::overLevels(Walk path, const Evidence* evidence)
{
    Step& step = m_steps[path.step];
    const Mechanism& mechanism = m_model.mechanism(step.node);
    const std::size_t count = mechanism.levelCount();
    std::vector<ValueRange> chances(count);
    std::vector<double> bounds(count);
    encloseChances(mechanism, evidence, step.program.run(m_values), chances, step.program.tails());
    m_work += 8 * count;
    for (std::size_t level = 0; level < count; ++level) {
        if (chances[level].high > 0) {
            m_values[step.node] = ValueRange::of(static_cast<double>(level));
            bounds[level] =
                walk({path.step + 1, path.before, path.combinations * static_cast<double>(count)});
        }
    }
    return largestMean(chances, bounds);
}

double ConfidenceBound::overOutcome(Walk path)
{
    Step& step = m_steps[path.step];
    const NodeId y = step.node;
    const Extent reach = m_altered[y];
    const auto staysAt = [&](Outcome outcome) {
        m_values[y] = ValueRange::of(codeOf(outcome));
        return aimsAtImprovement(m_method) ? codeOf(outcome)
                                           : walk({path.step + 1, outcome, path.combinations});
    };
    const auto follows = [&](Outcome before) {
        if (!aimsAtImprovement(m_method)) {
            return overLevels({path.step, before, path.combinations}, evidenceOf(y, before));
        }
        std::array<ValueRange, 2> chances;
        encloseChances(m_model.mechanism(y), evidenceOf(y, before), step.program.run(m_values),
                       chances);
        return chances[1].high;
    };
    if (isForSubpopulation(m_method)) {
        // A subgroup's outcome that nothing reaches has some chance between those of its two
        // values.
        return reach == Extent::Surely
                   ? follows(Outcome::Unfavourable)
                   : std::max(staysAt(Outcome::Unfavourable), staysAt(Outcome::Favourable));
    }
    double sum = 0;
    for (const Outcome before : bothOutcomes) {
        if (const double prior = m_forecast.abduction().chanceOf(before); prior > 0) {
            sum += prior * (reach == Extent::Never ? staysAt(before) : follows(before));
        }
    }
    return sum;
}

double ConfidenceBound::finish()
{
    const Context& context = m_forecast.context();
    const Classifier::HighestScore highest = context.classifier->highestScore(m_values);
    m_work += highest.work;
    return m_method == Method::Ce ? highest.score : highest.score >= context.threshold ? 1 : 0;
}

} // namespace icr
