#include "core/graph/Layout.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/graph/Graphviz.h"

#include <gvc.h>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace icr {
namespace {

constexpr double pointsPerInch = 72;
/// Graphviz rounds to whole points, so every drawing is scaled to give a typical node this height.
constexpr double typicalInches = 0.5;

void setAttribute(void* object, std::string name, std::string value)
{
    std::string fallback;
    agsafeset(object, name.data(), value.data(), fallback.data());
}

double typicalHeight(const PerNode<Size>& sizes)
{
    std::vector<Size> sorted(sizes.begin(), sizes.end());
    std::ranges::sort(sorted, {}, &Size::height);
    return sorted[sorted.size() / 2].height;
}

struct Constraint {
    Edge edge;
    /// The fewest layers between the two ends.
    std::size_t length = 1;
};

/// Dot's time grows steeply with the number of places where an edge passes a layer. Past a budget
/// it is therefore shown only the shortest edges. Each node then keeps an edge from the layer just
/// before its own, and each edge its length, which fixes all layers as the full graph needs them.
std::vector<Constraint> constraintsFor(const CausalGraph& graph)
{
    constexpr std::size_t budget = 1000;
    PerNode<std::size_t> layer(graph.size());
    PerNode<std::optional<NodeId>> anchor(graph.size());
    for (const NodeId node : graph.topologicalOrder()) {
        for (const NodeId parent : graph.parents(node)) {
            if (layer[parent] >= layer[node]) {
                layer[node] = layer[parent] + 1;
                anchor[node] = parent;
            }
        }
    }
    std::vector<Constraint> constraints;
    std::size_t total = 0;
    for (const Edge& edge : graph.edges()) {
        constraints.push_back({edge, layer[edge.effect] - layer[edge.cause]});
        total += constraints.back().length;
    }
    if (total <= budget) {
        std::ranges::for_each(constraints, [](Constraint& constraint) { constraint.length = 1; });
        return constraints;
    }
    std::ranges::stable_sort(constraints, {}, &Constraint::length);
    std::vector<Constraint> kept;
    std::size_t spent = graph.size();
    for (const Constraint& constraint : constraints) {
        const bool isAnchor = anchor[constraint.edge.effect] == constraint.edge.cause;
        spent += isAnchor ? 0 : constraint.length;
        if (isAnchor || spent <= budget) {
            kept.push_back(constraint);
        }
    }
    return kept;
}

Result<void> checkSizes(const CausalGraph& graph, const PerNode<Size>& sizes)
{
    assert(sizes.size() == graph.size());
    for (const NodeId node : graph.nodes()) {
        const auto [width, height] = sizes[node];
        if (!(width > 0 && height > 0 && std::isfinite(width + height))) {
            return fail("{} cannot be laid out with a size of {} by {}", quote(graph.name(node)),
                        width, height);
        }
    }
    return {};
}

} // namespace

Result<PerNode<Point>> layOut(const CausalGraph& graph, const PerNode<Size>& sizes,
                              const LayoutOptions& options)
{
    ICR_TRY(checkSizes(graph, sizes));
    if (graph.size() == 0) {
        return PerNode<Point>();
    }
    const double unitsPerInch = typicalHeight(sizes) / typicalInches;

    const GraphvizSession session;
    const std::unique_ptr<GVC_t, int (*)(GVC_t*)> context(gvContext(), gvFreeContext);
    const GraphvizGraph dot(agopen(std::string("layout").data(), Agdirected, nullptr));
    setAttribute(dot.get(), "rankdir", options.flow == Flow::Down ? "TB" : "LR");
    setAttribute(dot.get(), "nodesep", "0.45");
    setAttribute(dot.get(), "ranksep", "0.7");
    setAttribute(dot.get(), "splines", "none");
    PerNode<Agnode_t*> boxes(graph.size());
    for (const NodeId node : graph.nodes()) {
        boxes[node] = agnode(dot.get(), std::to_string(indexOf(node)).data(), 1);
        setAttribute(boxes[node], "shape", "box");
        setAttribute(boxes[node], "fixedsize", "true");
        setAttribute(boxes[node], "label", "");
        setAttribute(boxes[node], "width", formatNumber(sizes[node].width / unitsPerInch));
        setAttribute(boxes[node], "height", formatNumber(sizes[node].height / unitsPerInch));
    }
    for (const auto& [edge, length] : constraintsFor(graph)) {
        setAttribute(agedge(dot.get(), boxes[edge.cause], boxes[edge.effect], nullptr, 1), "minlen",
                     std::to_string(length));
    }
    if (gvLayout(context.get(), dot.get(), "dot") != 0) {
        return fail("Graphviz could not arrange the graph: {}", trim(session.messages()));
    }

    const double scale = unitsPerInch / pointsPerInch;
    PerNode<Point> centres(graph.size());
    Point corner{HUGE_VAL, HUGE_VAL};
    for (const NodeId node : graph.nodes()) {
        centres[node] = {ND_coord(boxes[node]).x * scale, -ND_coord(boxes[node]).y * scale};
        corner.x = std::min(corner.x, centres[node].x - sizes[node].width / 2);
        corner.y = std::min(corner.y, centres[node].y - sizes[node].height / 2);
    }
    gvFreeLayout(context.get(), dot.get());
    for (const NodeId node : graph.nodes()) {
        centres[node] = {centres[node].x - corner.x, centres[node].y - corner.y};
    }
    return centres;
}

} // namespace icr
