#pragma once

#include "core/discover/ProjectSuggestion.h"
#include "ui/graph/GraphGeometry.h"
#include "ui/theme/Colors.h"

class QPainter;

namespace icr::ui {

/// A suggested arrow as the canvas draws it.
struct SuggestedLink {
    Curve curve;
    /// Of its support, clear of the boxes and the other badges where that can be.
    QPointF badge;
};

/// One for each arrow, or none if a variable is missing. The boxes are in the order of the sketch.
std::vector<SuggestedLink> linksFor(std::span<const SuggestedArrow> arrows, const Sketch& sketch,
                                    const std::vector<NodeBox>& boxes);

void paintSuggestedArrow(QPainter& painter, const SuggestedLink& link, const SuggestedArrow& arrow,
                         bool hovered, const Colors& colors);
void paintSupport(QPainter& painter, const SuggestedLink& link, const SuggestedArrow& arrow,
                  bool hovered, const Colors& colors);

/// Such as "age → smoking (85%)".
QString suggestionInWords(const SuggestedArrow& arrow, const Sketch& sketch);

} // namespace icr::ui
