#include "core/model/ModelState.h"

#include "core/kernels/Kernels.h"

namespace icr {

ModelState::ModelState(const Model& model)
    : m_model(&model), m_lanes(model.size()), m_workspaces(model.size())
{
}

void ModelState::load(const Values& values)
{
    for (const NodeId node : m_model->graph().nodes()) {
        m_lanes[node] = Lanes::of(values[node]);
    }
}

Result<Parameters> ModelState::parameters(NodeId node, std::size_t count)
{
    const Mechanism& mechanism = m_model->mechanism(node);
    const Parameters result = mechanism.program().run(m_lanes, count, m_workspaces[node]);
    if (const auto flaw = mechanism.flaw(result, count)) {
        return fail(explain(node, *flaw));
    }
    return result;
}

Result<void> ModelState::checkFinite(NodeId node, std::size_t count) const
{
    constexpr double largest = std::numeric_limits<double>::max();
    if (!allWithin(m_lanes[node], -largest, largest, count)) {
        return fail(explain(node, "the result is too large to represent"));
    }
    return {};
}

Error ModelState::explain(NodeId node, std::string_view flaw) const
{
    std::string given;
    for (const NodeId parent : m_model->graph().parents(node)) {
        if (!m_lanes[parent].varies()) {
            given += fmt::format("{}\"{}\" = {:g}", given.empty() ? ", given " : ", ",
                                 m_model->name(parent), m_lanes[parent].constant);
        }
    }
    return {fmt::format("equation of \"{}\": {}{}", m_model->name(node), flaw, given)};
}

} // namespace icr
