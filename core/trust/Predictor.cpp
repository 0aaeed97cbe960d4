#include "core/trust/Predictor.h"

namespace icr {
namespace {

/// A number's mean is taken over this many evenly spaced quantiles of its noise.
constexpr std::size_t slices = 64;

} // namespace

Predictor::Predictor(const Model& model, NodeId node)
    : m_model(model), m_node(node), m_state(model), m_room(batchSize),
      m_result(std::max<std::size_t>(model.levels(node).size(), 1))
{
    for (std::size_t slice = 0; slice < slices; ++slice) {
        m_draws.push_back(
            model.mechanism(node).prepareDraw((static_cast<double>(slice) + 0.5) / slices));
    }
}

void Predictor::load(const PerNode<const Column*>& columns, std::size_t row)
{
    for (const NodeId parent : m_model.graph().parents(m_node)) {
        set(parent, columns[parent] != nullptr ? columns[parent]->values[row] : 0);
    }
}

Result<std::span<const double>> Predictor::predict()
{
    const auto parameters = m_state.parameters(m_node);
    ICR_TRY(parameters);
    const Mechanism& mechanism = m_model.mechanism(m_node);
    if (mechanism.levelCount() > 0) {
        for (std::size_t level = 0; level < m_result.size(); ++level) {
            m_result[level] =
                std::exp(mechanism.logLikelihood(*parameters, static_cast<double>(level)));
        }
        return m_result;
    }
    const Lanes values =
        mechanism.recompute(nullptr, *parameters, {m_draws.data()}, {m_room.data(), slices});
    m_result[0] = 0;
    for (std::size_t slice = 0; slice < slices; ++slice) {
        m_result[0] += values[slice] / slices;
    }
    return m_result;
}

} // namespace icr
