#include "core/model/NarrowedDraws.h"

namespace icr {

NarrowedDraws::Noise NarrowedDraws::of(NodeId node, Outcome before, Precision precision,
                                       std::size_t first)
{
    const Mechanism& mechanism = m_abduction.model().mechanism(node);
    const Evidence& evidence = m_abduction.evidence(node, before);
    const std::vector<double>& fresh = m_draws.column(node, precision);
    if (mechanism.levelCount() > 0) {
        return {&evidence, &fresh[first]};
    }
    const auto [entry, isNew] = m_narrowed.try_emplace({node, before, precision});
    std::vector<double>& own = entry->second;
    const std::size_t whole = sampleSizeOf(precision).drawsEach;
    const std::size_t each = whole / m_slice.count;
    for (std::size_t at = 0; isNew && at < fresh.size() / m_slice.count; ++at) {
        const auto narrowed = mechanism.narrowDraw(
            evidence, fresh[at / each * whole + m_slice.place * each + at % each]);
        if (!narrowed) {
            break;
        }
        own.push_back(*narrowed);
    }
    return own.empty() ? Noise{&evidence, &fresh[first]}
                       : Noise{nullptr, &own[first / whole * each + first % each]};
}

} // namespace icr
