#include "ui/model/FailedTestLinks.h"

namespace icr::ui {

std::vector<FailedTestLink> linksFor(const std::vector<FailedIndependence>& failures,
                                     const Sketch& sketch, const std::vector<NodeBox>& boxes,
                                     const std::set<VariableId>& selected)
{
    // More would bury the graph. They come with the strongest first.
    constexpr std::size_t mostUnasked = 6;
    constexpr std::size_t mostRouted = 100;
    std::vector<FailedTestLink> links;
    for (const auto& [first, second, explanation] : failures) {
        const bool wanted =
            links.size() < mostUnasked || selected.contains(first) || selected.contains(second);
        if (wanted && sketch.find(first) != nullptr && sketch.find(second) != nullptr &&
            !sketch.contains({first, second}) && !sketch.contains({second, first})) {
            const NodeId from = sketch.nodeOf(first);
            const NodeId to = sketch.nodeOf(second);
            links.push_back({links.size() < mostRouted
                                 ? routeBetween(boxes, from, to, 0)
                                 : curveBetween(boxes[indexOf(from)], boxes[indexOf(to)], 0),
                             explanation});
        }
    }
    return links;
}

} // namespace icr::ui
