#include "core/model/Intervention.h"

#include <algorithm>

namespace icr {

Intervention::Intervention(const Model& model, const Action& action)
{
    std::vector<NodeId> set(action.size());
    std::ranges::transform(action, set.begin(), &Change::node);
    for (const Change& change : action) {
        const std::vector<NodeId>& others = model.category(change.node);
        set.insert(set.end(), others.begin(), others.end());
    }
    m_follows = m_altered = model.graph().descendants(set);
    for (const NodeId node : set) {
        m_follows[node] = false;
        m_altered[node] = true;
    }
}

Intervention Intervention::onNewPerson(const Model& model, const Action& action)
{
    Intervention intervention(model, action);
    for (const NodeId node : model.order()) {
        intervention.m_follows[node] = intervention.follows(node) || !intervention.m_altered[node];
        intervention.m_altered[node] = true;
    }
    return intervention;
}

} // namespace icr
