#include "ui/person/plan/PlanExport.h"

#include "core/io/reports/PlanCsv.h"
#include "ui/charts/FigureChart.h"
#include "ui/export/Saving.h"
#include "ui/graph/GraphFigure.h"
#include "ui/person/plan/PlanText.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Words.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QTextDocument>
#include <QWidget>

namespace icr::ui {
namespace {

/// Paints the head at the top or the foot at the bottom of the room, and returns the height used.
/// Text that is too long is set smaller, so that nothing is left out.
double paintText(QPainter& painter, const QRectF& room, const PlanText& words, Qt::Edge edge)
{
    QTextDocument text;
    text.setDefaultFont(typeface(12));
    text.setDefaultStyleSheet(words.styleSheet);
    text.setDocumentMargin(0);
    text.setUseDesignMetrics(true);
    text.setHtml(edge == Qt::TopEdge ? words.head : words.foot);
    double scale = 1;
    for (text.setTextWidth(room.width()); scale * text.size().height() > room.height();) {
        scale *= 0.92;
        text.setTextWidth(room.width() / scale);
    }
    const double height = scale * text.size().height();
    painter.save();
    painter.translate(room.left(), edge == Qt::TopEdge ? room.top() : room.bottom() - height);
    painter.scale(scale, scale);
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, lightColors().text);
    text.documentLayout()->draw(&painter, context);
    painter.restore();
    return height;
}

/// One above the other if there is room, and otherwise side by side.
void paintPictures(QPainter& painter, const QRectF& room, const Project& project,
                   const ActionOverlay& action, const Figure& front)
{
    constexpr double scale = 0.85;
    const QSizeF size = room.size() / scale;
    const bool stacked = size.height() > 620;
    const QRectF graph(QPointF(), stacked ? QSizeF(size.width(), 0.54 * size.height())
                                          : QSizeF(0.55 * size.width(), size.height()));
    const QRectF chart(stacked ? graph.bottomLeft() : graph.topRight(),
                       QPointF(size.width(), size.height()));
    const bool charted = !front.series.empty();
    painter.save();
    painter.translate(room.topLeft());
    painter.scale(scale, scale);
    paintGraphFigure(painter, charted ? graph : graph | chart, project, {}, action);
    if (charted) {
        paintFigure(painter, chart, front, Look());
    }
    painter.restore();
}

} // namespace

Artwork planArtwork(const ShownPlan& shown, const Figure& front, const Positions& positions)
{
    const PlanText text = planText(shown);
    const auto paint = [shown, front, text, project = placedAt(*shown.person->project, positions)](
                           QPainter& painter, const QRectF& page, const QString&) {
        const double margin = 0.075 * page.width();
        QRectF room = page.adjusted(margin, margin, -margin, -margin);
        const double height = room.height();
        room.setTop(room.top() + 12 +
                    paintText(painter, room.adjusted(0, 0, 0, -0.45 * height), text, Qt::TopEdge));
        const QRectF bottom(room.left(), room.bottom() - 0.16 * height, room.width(),
                            0.16 * height);
        room.setBottom(room.bottom() - 12 - paintText(painter, bottom, text, Qt::BottomEdge));
        paintPictures(painter, room, project, overlayOf(shown), front);
    };
    const auto csv = [shown] {
        const PersonCase& person = *shown.person;
        const Person own{person.row.value_or(0), person.values, shown.appraisal.score};
        PlanCsv table(person.context());
        table.add({own, shown.method, shown.appraisal.favourable},
                  aimOf(shown.method, shown.target, person.context()), shown.plan());
        return table.str();
    };
    return {text.title, QSizeF(210, 297) * pixelsPerMillimetre, paint, csv};
}

void exportPlan(const Services& services, QWidget* parent, const Artwork& artwork)
{
    askForFile(services, *parent, artwork.title, "pdf",
               [services, artwork, window = parent->window()](const QString& path) {
                   saveInBackground(services, *window, path, renderFile(artwork, FileFormat::Pdf));
               });
}

} // namespace icr::ui
