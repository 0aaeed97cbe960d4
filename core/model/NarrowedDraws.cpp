#include "core/model/NarrowedDraws.h"

namespace icr {

NarrowedDraws::Noise NarrowedDraws::of(NodeId node, Outcome before, Precision precision)
{
    const Mechanism& mechanism = m_abduction.model().mechanism(node);
    const Evidence& evidence = m_abduction.evidence(node, before);
    const std::vector<double>& fresh = m_draws.column(node, precision);
    if (mechanism.levelCount() > 0) {
        return {&evidence, fresh.data()};
    }
    const auto [entry, isNew] = m_narrowed.try_emplace({node, before, precision});
    std::vector<double>& own = entry->second;
    for (const double draw : isNew ? std::span(fresh) : std::span<const double>()) {
        const auto narrowed = mechanism.narrowDraw(evidence, draw);
        if (!narrowed) {
            break;
        }
        own.push_back(*narrowed);
    }
    return own.empty() ? Noise{&evidence, fresh.data()} : Noise{nullptr, own.data()};
}

} // namespace icr
