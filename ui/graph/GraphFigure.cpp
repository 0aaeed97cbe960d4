#include "ui/graph/GraphFigure.h"

#include "core/io/graphs/GraphWriter.h"
#include "core/project/editing/DiagramProject.h"
#include "ui/graph/Arrangement.h"
#include "ui/graph/GraphLegend.h"
#include "ui/graph/GraphPainting.h"
#include "ui/graph/Packing.h"
#include "ui/widgets/Words.h"

#include <QCoreApplication>
#include <QImage>
#include <QPainter>

namespace icr::ui {

namespace {

/// At this zoom the names are as large as the labels of a chart.
constexpr double zoomOfType = 11.0 / 14;

std::optional<GraphLegend> legendOfFigure(const Sketch& sketch, const GraphMarks& marks,
                                          const Artwork& artwork, QRectF& space)
{
    if (!artwork.legend || artwork.plain == true) {
        return std::nullopt;
    }
    GraphLegend legend(GraphLegend::symbolsOf(sketch, marks), space, Look());
    space.setBottom(space.bottom() - legend.height() - 6);
    return legend;
}

/// As it is drawn if that fits, or else in a grid.
std::optional<GraphGeometry> atSizeOfType(const Project& project, const Sketch& sketch,
                                          QSizeF space)
{
    auto own = squeezedInto(space / zoomOfType, sketch, positionsFor(project, space));
    return own ? own : squeezedInto(space / zoomOfType, sketch, packed(sketch, space));
}

void paintPlainGraph(QPainter& painter, const Sketch& sketch, const GraphGeometry& geometry)
{
    for (std::size_t at = 0; at < geometry.curves.size(); ++at) {
        paintEdge(painter, geometry.curves[at], sketch.edges()[at].type, QPen(Qt::black, 1.1),
                  lightColors());
    }
    painter.setFont(graphTypeface(14, QFont::Normal));
    painter.setBrush(Qt::white);
    for (std::size_t at = 0; at < geometry.boxes.size(); ++at) {
        const SketchNode& node = sketch.nodes()[at];
        painter.setPen(QPen(Qt::black, node.role == CausalRole::Outcome ? 2.4 : 1.1,
                            node.latent ? Qt::DashLine : Qt::SolidLine));
        painter.drawRoundedRect(geometry.boxes[at].rect, geometry.boxes[at].radius,
                                geometry.boxes[at].radius);
        painter.drawText(geometry.boxes[at].rect, Qt::AlignCenter | Qt::TextDontClip,
                         boxText(node));
    }
}

void paintGraphFigure(QPainter& painter, QRectF space, const Project& project,
                      const GraphMarks& marks, const Artwork& artwork)
{
    const Sketch sketch(project);
    painter.save();
    if (const auto legend = legendOfFigure(sketch, marks, artwork, space)) {
        legend->paint(painter);
    }
    const auto kept =
        artwork.typePoints ? atSizeOfType(project, sketch, space.size()) : std::nullopt;
    const GraphGeometry geometry =
        kept ? *kept : geometryOf(sketch, positionsFor(project, space.size()));
    painter.setTransform(fitting(boundsOf(geometry), space, artwork.typePoints ? zoomOfType : 1.4),
                         true);
    artwork.plain == true ? paintPlainGraph(painter, sketch, geometry)
                          : paintGraph(painter, sketch, geometry, marks, Look());
    painter.restore();
}

bool keepsItsType(const Project& project, const GraphMarks& marks, const QRectF& page,
                  const Artwork& artwork)
{
    QImage nowhere(1, 1, QImage::Format_RGB32);
    QPainter painter(&nowhere);
    QRectF space = paintHeadAndFoot(painter, page, artwork);
    const Sketch sketch(project);
    legendOfFigure(sketch, marks, artwork, space);
    return atSizeOfType(project, sketch, space.size()).has_value();
}

} // namespace

Artwork signedGraphArtwork(Project project)
{
    ArrowCurves curves = traceArrows(project).value_or(ArrowCurves());
    return graphArtwork(std::move(project), {.curves = std::move(curves)});
}

Artwork graphArtwork(Project project, const GraphMarks& marks)
{
    const QString name = qt(shownNameOf(project));
    const auto held = std::make_shared<const Project>(std::move(project));
    return {.title = name.isEmpty()
                         ? QCoreApplication::translate("GraphFigure", "Causal graph")
                         : QCoreApplication::translate("GraphFigure", "%1: causal graph").arg(name),
            .size = {800, 560},
            .paint =
                [held, marks](QPainter& painter, const QRectF& page, const Artwork& artwork) {
                    paintGraphFigure(painter, paintHeadAndFoot(painter, page, artwork), *held,
                                     marks, artwork);
                },
            .csv =
                [held] {
                    return diagramOf(*held)
                        .and_then([](const Diagram& diagram) {
                            return exportGraph(diagram, GraphFormat::Edges);
                        })
                        .map([](const ExportedGraph& edges) { return edges.text; });
                },
            .plain = false,
            .fits =
                [held, marks](const QRectF& page, const Artwork& artwork) {
                    return keepsItsType(*held, marks, page, artwork);
                }};
}

} // namespace icr::ui
