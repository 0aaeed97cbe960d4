#include "core/fit/RowPredictor.h"

#include "core/fit/FitLimits.h"
#include "core/fit/FitRows.h"
#include "core/kernels/Kernels.h"

#include <algorithm>
#include <cmath>

namespace icr {

namespace {

} // namespace

RowPredictor::RowPredictor(const Model& model, NodeId node, const PerNode<const Column*>& columns,
                           std::span<const std::size_t> rows)
    : m_model(model), m_node(node), m_state(model), m_count(rows.size()),
      m_values(gather(*columns[node], rows).values)
{
    for (const NodeId parent : model.graph().parents(node)) {
        m_parents.push_back(columns[parent] != nullptr ? gather(*columns[parent], rows).values
                                                       : std::vector<double>(rows.size()));
    }
}

Result<Parameters> RowPredictor::parametersFrom(std::size_t first, std::size_t count,
                                                std::optional<Change> held)
{
    for (std::size_t at = 0; at < m_parents.size(); ++at) {
        m_state.set(m_model.graph().parents(m_node)[at], {&m_parents[at][first]});
    }
    if (held) {
        m_state.set(held->node, Lanes::of(held->value));
    }
    return m_state.parameters(m_node, count);
}

Result<Matrix> RowPredictor::expected(std::optional<Change> held)
{
    const Mechanism& mechanism = m_model.mechanism(m_node);
    const std::size_t levels = mechanism.levelCount();
    std::vector<double> draws;
    while (levels == 0 && draws.size() < noiseSlices) {
        draws.push_back(
            mechanism.prepareDraw((static_cast<double>(draws.size()) + 0.5) / noiseSlices));
    }
    Matrix result(m_count, std::max<std::size_t>(levels, 1));
    Scratch room;
    for (std::size_t first = 0; first < m_count; first += batchSize) {
        const LaneBuffer out = room.first(std::min(batchSize, m_count - first));
        const auto parameters = parametersFrom(first, out.count, held);
        ICR_TRY(parameters);
        const auto add = [&](std::size_t column, Lanes values, double share) {
            for (std::size_t lane = 0; lane < out.count; ++lane) {
                result(first + lane, column) += share * values[lane];
            }
        };
        for (std::size_t level = 0; level < levels; ++level) {
            add(level, mechanism.chanceOf(static_cast<double>(level), nullptr, *parameters, out),
                1);
        }
        for (const double draw : draws) {
            add(0, mechanism.recompute(nullptr, *parameters, Lanes::of(draw), out),
                1.0 / noiseSlices);
        }
    }
    return result;
}

Result<std::vector<double>> RowPredictor::noise(Seed seed)
{
    const Mechanism& mechanism = m_model.mechanism(m_node);
    Random random(seed);
    std::vector<double> result;
    std::vector<Lanes> own;
    for (std::size_t first = 0; first < m_count; first += batchSize) {
        const std::size_t count = std::min(batchSize, m_count - first);
        const auto parameters = parametersFrom(first, count, std::nullopt);
        ICR_TRY(parameters);
        own.resize(parameters->size());
        for (std::size_t lane = 0; lane < count; ++lane) {
            std::ranges::transform(*parameters, own.begin(),
                                   [&](Lanes all) { return Lanes::of(all[lane]); });
            result.push_back(mechanism.drawNoise(mechanism.abduct(own, m_values[first + lane]),
                                                 random.uniform()));
        }
    }
    return result;
}

} // namespace icr
