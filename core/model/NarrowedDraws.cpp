#include "core/model/NarrowedDraws.h"
#include <algorithm>

namespace icr {

namespace {

/// Narrowing is smooth and slow, so many draws are read off straight lines between a few.
void narrowAll(std::span<double> draws, const Mechanism& mechanism, const Evidence& evidence)
{
    constexpr std::size_t mostStretches = 256;
    const std::size_t stretches = std::min(mostStretches, draws.size() / 4);
    const auto narrowed = [&](double draw) { return *mechanism.narrowDraw(evidence, draw); };
    const auto [low, high] = std::ranges::minmax(draws);
    const double width = (high - low) / static_cast<double>(stretches);
    if (draws.size() < sampleSizeOf(Precision::Rough).drawsEach || !(width > 0)) {
        std::ranges::transform(draws, draws.begin(), narrowed);
        return;
    }
    std::array<double, mostStretches + 2> ends{};
    for (std::size_t at = 0; at < stretches + 2; ++at) {
        ends[at] = narrowed(low + static_cast<double>(at) * width);
    }
    for (double& draw : draws) {
        const double place = (draw - low) / width;
        const auto at = static_cast<std::size_t>(place);
        draw = ends[at] + (place - static_cast<double>(at)) * (ends[at + 1] - ends[at]);
    }
}

} // namespace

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
    if (isNew && mechanism.narrowDraw(evidence, fresh.front())) {
        own.resize(fresh.size() / m_slice.count);
        for (std::size_t at = 0; at < own.size(); ++at) {
            own[at] = fresh[at / each * whole + m_slice.place * each + at % each];
        }
        narrowAll(own, mechanism, evidence);
    }
    return own.empty() ? Noise{&evidence, &fresh[first]}
                       : Noise{nullptr, &own[first / whole * each + first % each]};
}

} // namespace icr
