#pragma once

#include "core/model/ModelState.h"

namespace icr {

/// What an action does to a model's variables: it cuts some off from their causes and sets them,
/// and their effects follow. The forecast and the simulated people differ only in the noise they
/// give to those that follow.
class Intervention {
public:
    /// Only which variables the action sets matters, not their values. Setting a member of a
    /// category holds the others as they are.
    Intervention(const Model& model, const Action& action);

    /// For a person who is yet to be drawn: whatever the action does not set follows.
    static Intervention onNewPerson(const Model& model, const Action& action);

    bool follows(NodeId node) const { return m_follows[node]; }
    /// Those that are set or follow.
    const NodeSet& altered() const { return m_altered; }

private:
    NodeSet m_follows;
    NodeSet m_altered;
};

inline void impose(const Action& action, ModelState& state)
{
    for (const Change& change : action) {
        state.set(change.node, Lanes::of(change.value));
    }
}

/// Lets one variable follow its parents' values in the state. `valueGiven(parameters)` adds its
/// noise.
template <class ValueGiven>
Result<void> followParents(NodeId node, ModelState& state, std::size_t count, ValueGiven valueGiven)
{
    const auto parameters = state.parameters(node, count);
    ICR_TRY(parameters);
    state.set(node, valueGiven(*parameters));
    return state.checkFinite(node, count);
}

/// The one person in the state, after the action. `valueGiven(node, parameters)` adds the noise.
template <class ValueGiven>
Result<Values> carryOut(const Action& action, const Intervention& intervention, const Model& model,
                        ModelState& state, ValueGiven valueGiven)
{
    impose(action, state);
    Values values(model.size());
    for (const NodeId node : model.order()) {
        ICR_TRY(intervention.follows(node)
                    ? followParents(node, state, 1,
                                    [&](Parameters parameters) {
                                        return Lanes::of(valueGiven(node, parameters));
                                    })
                    : state.checkFinite(node));
        values[node] = state.lanes()[node][0];
    }
    return values;
}

} // namespace icr
