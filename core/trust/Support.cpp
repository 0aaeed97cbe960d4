#include "core/trust/Support.h"

#include "core/base/Text.h"
#include "core/recourse/Forecast.h"

namespace icr {
namespace {

constexpr std::size_t mostPeople = 20'000;
constexpr std::size_t probeCount = 400;
/// Squared. However dense the data, someone within half a standard deviation is near.
constexpr double alwaysNear = 0.25;

} // namespace

Support::Support(const Scenario& scenario)
    : m_model(scenario.context.model), m_summaries(scenario.context.summaries),
      m_columns(m_model.size())
{
    // Codes for a missing value would stretch the scale until any two people seemed near.
    for (const NodeId node :
         scenario.context.standings ? m_model.graph().nodes() : std::vector<NodeId>()) {
        m_summaries[node].deviation = (*scenario.context.standings)[node].scale();
    }
    const std::size_t count = scenario.training.size() + scenario.heldOut.size();
    for (std::size_t at = 0; at < count; at += count / mostPeople + 1) {
        const Values& person = at < scenario.training.size()
                                   ? scenario.training[at]
                                   : scenario.heldOut[at - scenario.training.size()].values;
        for (const NodeId node : m_model.graph().nodes()) {
            m_columns[node].push_back(person[node]);
        }
    }
}

double Support::nearestDistance(const Values& point, const Features& features,
                                std::optional<std::size_t> except) const
{
    std::vector<double> distances(m_columns.begin()->size(), 0);
    for (const NodeId node : features) {
        const ValueKind kind = m_model.kind(node);
        const bool nominal = kind == ValueKind::Binary || kind == ValueKind::Unordered;
        const double weight = nominal ? 1 : 1 / m_summaries[node].scale();
        const double farthest = nominal ? 1 : Domain::unbounded;
        const std::vector<double>& column = m_columns[node];
        const double value = point[node];
        for (std::size_t at = 0; at < distances.size(); ++at) {
            const double apart = (column[at] - value) * weight;
            distances[at] += std::min(apart * apart, farthest);
        }
    }
    if (except) {
        distances[*except] = Domain::unbounded;
    }
    return std::ranges::min(distances);
}

double Support::usualDistance(const Features& features) const
{
    const std::scoped_lock lock(m_mutex);
    const auto [entry, fresh] = m_usual.try_emplace(features, 0);
    if (fresh) {
        const std::size_t count = m_columns.begin()->size();
        std::vector<double> distances;
        Values probe(m_model.size());
        for (std::size_t at = 0; at < count; at += count / probeCount + 1) {
            for (const NodeId node : features) {
                probe[node] = m_columns[node][at];
            }
            distances.push_back(nearestDistance(probe, features, at));
        }
        std::ranges::sort(distances);
        entry->second = std::max(alwaysNear, distances[distances.size() * 99 / 100]);
    }
    return entry->second;
}

std::optional<std::string> Support::warning(Forecast& forecast, const Action& action) const
{
    if (action.empty()) {
        return std::nullopt;
    }
    Values after = forecast.person();
    Features features = m_model.graph().parents(m_model.outcome());
    for (const Change& change : action) {
        after[change.node] = change.value;
        features.push_back(change.node);
    }
    for (const Consequence& consequence :
         forecast.consequences(action).value_or(std::vector<Consequence>())) {
        after[consequence.node] = consequence.value;
    }
    for (const NodeId node : m_model.features()) {
        const Summary& seen = m_summaries[node];
        // An expected value may lie a rounding error from the person's own.
        const double slack = 1e-9 * seen.scale();
        if (std::abs(after[node] - forecast.person()[node]) > slack &&
            (after[node] < seen.min - slack || after[node] > seen.max + slack)) {
            return fmt::format("This takes {} to {}, but in the data it runs only from {} to {}. "
                               "The model is extrapolating.",
                               quote(m_model.name(node)), m_model.format(node, after[node], 4),
                               m_model.format(node, seen.min, 4),
                               m_model.format(node, seen.max, 4));
        }
    }
    std::ranges::sort(features);
    features.erase(std::ranges::unique(features).begin(), features.end());
    const double distance = nearestDistance(after, features);
    if (distance <= usualDistance(features)) {
        return std::nullopt;
    }
    std::vector<std::string> names(features.size());
    std::ranges::transform(features, names.begin(),
                           [&](NodeId node) { return m_model.name(node); });
    return fmt::format("Nobody in the data is like this person afterwards: in {}, the nearest is "
                       "{:.1f} standard deviations away. The model is extrapolating.",
                       quoteList(names), std::sqrt(distance));
}

} // namespace icr
