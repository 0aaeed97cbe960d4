#include "core/recourse/confidence/ConsequenceTally.h"

#include "core/kernels/Kernels.h"
#include "core/model/Intervention.h"

#include <algorithm>
#include <cmath>

namespace icr {

ConsequenceTally::ConsequenceTally(const Model& model, const Values& person, const Action& action)
{
    const Intervention intervention(model, action);
    for (const NodeId node : model.order()) {
        if (intervention.follows(node) && node != model.outcome() && !isGap(person[node])) {
            m_sums.push_back({node, person[node], std::vector<double>(model.levels(node).size())});
        }
    }
}

void ConsequenceTally::add(const CounterfactualSamples& samples)
{
    using enum Operation;
    m_replicates = std::max(m_replicates, samples.replicate + 1);
    Scratch scratch;
    const LaneBuffer room = scratch.first(samples.count);
    const auto mean = [&](Lanes lanes) {
        return samples.share * dot(samples.weights, lanes, samples.count);
    };
    for (Sums& sums : m_sums) {
        const Lanes values = samples.values[sums.node];
        if (sums.levels.empty()) {
            const Lanes change = compute(Subtract, values, Lanes::of(sums.before), room);
            sums.change += mean(change);
            // A vector kernel may round the person's own value differently.
            const Lanes rounding = Lanes::of(1e-12 * std::abs(sums.before) + 1e-14);
            sums.chanceOfChange +=
                mean(compute(Greater, compute(Abs, change, {}, room), rounding, room));
        }
        for (std::size_t level = 0; level < sums.levels.size(); ++level) {
            const auto code = static_cast<double>(level);
            const double share = mean(compute(Equal, values, Lanes::of(code), room));
            sums.levels[level] += share;
            sums.chanceOfChange += code == sums.before ? 0 : share;
        }
    }
}

std::vector<Consequence> ConsequenceTally::result() const
{
    const auto count = static_cast<double>(m_replicates);
    std::vector<Consequence> consequences;
    consequences.reserve(m_sums.size());
    for (const Sums& sums : m_sums) {
        const auto likeliest = std::ranges::max_element(sums.levels) - sums.levels.begin();
        consequences.push_back({.node = sums.node,
                                .value = sums.levels.empty() ? sums.before + sums.change / count
                                                             : static_cast<double>(likeliest),
                                .chanceOfChange = std::min(1.0, sums.chanceOfChange / count)});
    }
    return consequences;
}

} // namespace icr
