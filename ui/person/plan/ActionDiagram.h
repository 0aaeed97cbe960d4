#pragma once

#include "ui/person/session/PersonCase.h"

namespace icr::ui {

/// The part of the graph that an action reaches, as plain data.
struct ActionDiagram {
    struct Node {
        NodeId id{};
        QString name;
        /// Such as "274 → 211 mg/dL".
        QString change;
        CausalRole role = CausalRole::Other;
        bool isSet = false;
        /// The lengths of its two bars, from 0 to 1.
        double before = 0;
        double after = 0;
    };

    /// The outcome, what is set, what lies between them, and then the rest by how much it changes.
    std::vector<Node> nodes;
    /// For each node, the places of its direct effects.
    std::vector<std::vector<std::size_t>> effects;
    /// How many variables the action does not reach.
    std::size_t untouched = 0;
};

ActionDiagram actionDiagramOf(const ShownPlan& shown);

/// Each node and its change, as one text.
QString diagramInWords(const ActionDiagram& diagram);

/// A row for each variable that changes, and then for the improvement, the acceptance and the cost.
std::string diagramAsCsv(const ShownPlan& shown);

} // namespace icr::ui
