#pragma once

#include "ui/document/Document.h"
#include "ui/graph/GraphGeometry.h"

namespace icr::ui {

/// A line between two variables that the table shows to be related, although the graph has them
/// independent.
struct FailedTestLink {
    Curve curve;
    QString explanation;
};

/// The strongest few, and all of those of the selected variables. The boxes are in the order of the
/// sketch.
std::vector<FailedTestLink> linksFor(const std::vector<FailedIndependence>& failures,
                                     const Sketch& sketch, const std::vector<NodeBox>& boxes,
                                     const std::set<VariableId>& selected);

} // namespace icr::ui
