#include "core/advice/RejectionReasons.h"
#include "core/classifier/Classifier.h"

namespace icr {

RejectionReasons::RejectionReasons(const Scenario& scenario)
    : m_context(scenario.context), m_values(scenario.context.model.size())
{
    constexpr std::size_t quantiles = 25;
    for (const NodeId node : m_context.model.features()) {
        std::vector<double> values;
        for (const Person& person : scenario.heldOut) {
            if (!scenario.rejects(person) && !isGap(person.values[node])) {
                values.push_back(person.values[node]);
            }
        }
        std::ranges::sort(values);
        for (std::size_t at = 0; at < quantiles && !values.empty(); ++at) {
            m_values[node].push_back(values[(2 * at + 1) * values.size() / (2 * quantiles)]);
        }
    }
}

std::vector<RejectionReason> RejectionReasons::of(const Values& person) const
{
    const double score = m_context.classifier->scoreOf(person);
    std::vector<RejectionReason> reasons;
    for (const NodeId node : m_context.model.features()) {
        const std::vector<double>& values = m_values[node];
        if (values.empty()) {
            continue;
        }
        RejectionReason reason{
            node, 0,
            hasLevels(m_context.model.kind(node))
                ? std::ranges::max(values, {},
                                   [&](double own) { return std::ranges::count(values, own); })
                : values[values.size() / 2]};
        for (Values other = person; const double value : values) {
            other[node] = value;
            reason.weight +=
                (m_context.classifier->scoreOf(other) - score) / static_cast<double>(values.size());
        }
        if (reason.weight > 0 && reason.typical != person[node]) {
            reasons.push_back(reason);
        }
    }
    std::ranges::stable_sort(reasons, std::greater(), &RejectionReason::weight);
    reasons.resize(std::min<std::size_t>(reasons.size(), 3));
    while (!reasons.empty() && 5 * reasons.back().weight < reasons.front().weight) {
        reasons.pop_back();
    }
    return reasons;
}

} // namespace icr
