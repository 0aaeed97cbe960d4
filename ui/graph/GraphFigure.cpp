#include "ui/graph/GraphFigure.h"

#include "core/io/graphs/GraphWriter.h"
#include "core/project/editing/DiagramProject.h"
#include "ui/graph/Arrangement.h"
#include "ui/graph/GraphLegend.h"
#include "ui/graph/GraphPainting.h"
#include "ui/widgets/Words.h"

#include <QCoreApplication>
#include <QPainter>

namespace icr::ui {

namespace {

void paintGraphFigure(QPainter& painter, QRectF space, const Project& project,
                      const GraphMarks& marks, bool keyed)
{
    const Look look;
    const Sketch sketch(project);
    painter.save();
    if (keyed) {
        const GraphLegend legend(GraphLegend::symbolsOf(sketch, marks), space, look);
        legend.paint(painter);
        space.setBottom(space.bottom() - legend.height() - 6);
    }
    const GraphGeometry geometry = geometryOf(sketch, positionsFor(project, space.size()));
    painter.setTransform(fitting(boundsOf(geometry), space, 1.4), true);
    paintGraph(painter, sketch, geometry, marks, look);
    painter.restore();
}

} // namespace

Artwork signedGraphArtwork(Project project)
{
    ArrowCurves curves = traceArrows(project).value_or(ArrowCurves());
    return graphArtwork(std::move(project), {.curves = std::move(curves)});
}

Artwork graphArtwork(Project project, GraphMarks marks)
{
    const QString name = qt(shownNameOf(project));
    const auto held = std::make_shared<const Project>(std::move(project));
    return {.title = name.isEmpty()
                         ? QCoreApplication::translate("GraphFigure", "Causal graph")
                         : QCoreApplication::translate("GraphFigure", "%1: causal graph").arg(name),
            .size = {800, 560},
            .paint =
                [held, marks = std::move(marks)](QPainter& painter, const QRectF& page,
                                                 const Artwork& artwork) {
                    paintGraphFigure(painter, paintHeadAndFoot(painter, page, artwork), *held,
                                     marks, artwork.legend);
                },
            .csv =
                [held] {
                    return diagramOf(*held)
                        .and_then([](const Diagram& diagram) {
                            return exportGraph(diagram, GraphFormat::Edges);
                        })
                        .map([](const ExportedGraph& edges) { return edges.text; });
                }};
}

} // namespace icr::ui
