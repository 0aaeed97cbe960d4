#include "core/recourse/proof/BoxBound.h"

namespace icr {

BoxBound::BoxBound(const Forecast& forecast, const ActionSpace& space, Method method,
                   std::vector<Clash> clashes)
    : m_forecast(forecast), m_space(space), m_method(method), m_clashes(std::move(clashes)),
      m_set(model().size()), m_setTo(model().size()), m_altered(model().size())
{
    // A member of a category counts as set when another is, without being part of the action.
    std::erase_if(m_clashes,
                  [this](const Clash& clash) { return !model().category(clash.effect).empty(); });
    NodeSet reached(model().size());
    for (const Axis& axis : space.axes()) {
        reached[axis.node()] = true;
        for (const NodeId member : model().category(axis.node())) {
            reached[member] = true;
        }
    }
    for (const NodeId node : model().order()) {

        const std::vector<NodeId>& parents = model().graph().parents(node);
        const bool follows = method != Method::Ce || model().definition(node).computed;
        reached[node] =
            reached[node] || (follows && std::ranges::any_of(parents, [&](NodeId parent) {
                                  return reached[parent];
                              }));
        reached[node] = reached[node] && !isGap(forecast.person()[node]);
        const bool wanted = !aimsAtImprovement(method) || model().role(node) == CausalRole::Cause;
        if (node == model().outcome() ? method != Method::Ce : reached[node] && wanted) {
            m_steps.push_back({node, follows ? parents : std::vector<NodeId>(),
                               RangeProgram(model().mechanism(node).program())});
        }
    }
}

std::size_t BoxBound::work() const
{
    return std::accumulate(
        m_steps.begin(), m_steps.end(), m_work,
        [](std::size_t sum, const Step& step) { return sum + step.program.work(); });
}

double BoxBound::over(std::span<const MoveRange> box, double spare)
{
    impose(box);
    const bool clashes = std::ranges::any_of(m_clashes, [this](const Clash& clash) {
        return m_set[clash.cause] == Extent::Surely && m_set[clash.effect] == Extent::Surely;
    });
    return clashes ? 0 : bound(box, spare);
}

void BoxBound::impose(std::span<const MoveRange> box)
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
              {low == -Axis::farthest ? axis.outerValue(low) : axis.value(low == 0 ? 1 : low),
               high == Axis::farthest ? axis.outerValue(high) : axis.value(high == 0 ? -1 : high)});
        // Whoever enters or leaves one member of a category is then in none of the others.
        for (const NodeId member : model().category(axis.node())) {
            if (member != axis.node()) {
                allow(member, extent, {0, 0});
            }
        }
    }
    for (Step& step : m_steps) {
        step.set = m_set[step.node];
        step.setTo = m_setTo[step.node];
        step.reach = Extent::Never;
        for (const NodeId parent : step.parents) {
            step.reach = std::max(step.reach, m_altered[parent]);
        }
        m_altered[step.node] = std::max(step.reach, step.set);
    }
    m_work += m_steps.size();
}

double BoxBound::startOf(NodeId node) const
{
    const double own = m_forecast.person()[node];
    if (!isGap(own) || aimsAtImprovement(m_method)) {
        return m_forecast.abduction().completed()[node];
    }
    return m_method == Method::Ce || !model().definition(node).notApplicable
               ? m_forecast.context().classifier->standInFor(node)
               : gap;
}

const Evidence* BoxBound::evidenceOf(NodeId node, Outcome before) const
{
    return isForSubpopulation(m_method) ? nullptr : &m_forecast.abduction().evidence(node, before);
}

} // namespace icr
