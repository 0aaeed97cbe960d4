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

void paintGraphFigure(QPainter& painter, const QRectF& page, const Project& project,
                      const QString& title, const ActionOverlay& action)
{
    constexpr double margin = 18;
    const Look look;
    const Sketch sketch(project);
    QRectF space = page.adjusted(margin, margin, -margin, -margin);
    painter.save();
    painter.fillRect(page, look.colors.panel);
    if (!title.isEmpty()) {
        painter.setFont(graphTypeface(16, QFont::DemiBold));
        painter.setPen(look.colors.text);
        QRectF used;
        painter.drawText(space, Qt::AlignHCenter | Qt::TextWordWrap | Qt::TextDontClip, title,
                         &used);
        space.setTop(used.bottom() + margin / 2);
    }
    const GraphLegend legend(GraphLegend::symbolsOf(sketch, action), space, look);
    legend.paint(painter);
    space.setBottom(space.bottom() - legend.height() - margin / 2);

    const GraphGeometry geometry = geometryOf(sketch, positionsFor(project, space.size()));
    painter.setTransform(fitting(boundsOf(sketch, geometry, action), space, 1.4), true);
    paintGraph(painter, sketch, geometry, {.action = action}, look);
    painter.restore();
}

Artwork graphArtwork(Project project, ActionOverlay action)
{
    const QString title = project.name.empty()
                              ? QCoreApplication::translate("GraphFigure", "Causal graph")
                              : QCoreApplication::translate("GraphFigure", "Causal graph of %1")
                                    .arg(qt(project.name));
    const auto held = std::make_shared<const Project>(std::move(project));
    return {
        .title = title,
        .size = {800, 560},
        .paint =
            [held, action = std::move(action)](QPainter& painter, const QRectF& page,
                                               const QString& heading) {
                // In one column of a paper, the title and the legend leave the room to the graph.
                const double scale = std::clamp(page.width() / 520, 0.68, 1.0);
                painter.save();
                painter.translate(page.topLeft());
                painter.scale(scale, scale);
                paintGraphFigure(painter, {QPointF(), page.size() / scale}, *held, heading, action);
                painter.restore();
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
