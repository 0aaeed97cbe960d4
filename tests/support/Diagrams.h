#pragma once

#include "core/base/Text.h"
#include "core/io/graphs/GraphReader.h"

namespace icr::test {

inline Result<Diagram> readDiagram(const std::filesystem::path& path)
{
    return readGraph(path).map([](const ImportedGraph& graph) { return graph.diagram; });
}

/// Nodes keep their ids.
inline Result<Diagram> toDiagram(const CausalGraph& graph)
{
    Diagram diagram;
    for (const NodeId node : graph.nodes()) {
        const Result<NodeId> added = diagram.addNode(graph.name(node));
        ICR_TRY(added);
        if (*added != node) {
            return fail("two variables are called {}", quote(diagram.name(*added)));
        }
    }
    for (const Edge& edge : graph.edges()) {
        ICR_TRY(diagram.addEdge({edge.cause, edge.effect}));
    }
    return diagram;
}

} // namespace icr::test
