#pragma once

#include "core/model/Mechanism.h"
#include "core/model/Model.h"

namespace icr {

/// The current value of every variable across a batch, and the memory to run the equations in.
/// One thread's scratch space. The model must outlive it.
class ModelState {
public:
    explicit ModelState(const Model& model);

    void load(const Values& values);
    void set(NodeId node, Lanes lanes) { m_lanes[node] = lanes; }
    const PerNode<Lanes>& lanes() const { return m_lanes; }

    /// The node's distribution given its parents' current values, valid until the next call for
    /// that node. An error names the variable, the rule and the parents' values.
    [[nodiscard]] Result<Parameters> parameters(NodeId node, std::size_t count = 1);

    /// Refuses values that overflowed, in the same words.
    [[nodiscard]] Result<void> checkFinite(NodeId node, std::size_t count = 1) const;

private:
    Error explain(NodeId node, std::string_view flaw) const;

    const Model* m_model;
    PerNode<Lanes> m_lanes;
    PerNode<Program::Workspace> m_workspaces;
};

} // namespace icr
