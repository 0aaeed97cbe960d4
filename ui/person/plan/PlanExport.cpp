#include "ui/person/plan/PlanExport.h"

#include "core/sensitivity/SensitivityWords.h"
#include "ui/export/Saving.h"
#include "ui/person/plan/Crowds.h"
#include "ui/person/plan/DiagramPainting.h"
#include "ui/person/plan/PlanText.h"
#include "ui/widgets/Words.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QTextDocument>
#include <QWidget>

namespace icr::ui {
namespace {

/// Paints at the top or the bottom of the room, and returns the height used.
/// Text that is too long is set smaller, so that nothing is left out.
double paintText(QPainter& painter, const QRectF& room, const QString& html,
                 const QString& styleSheet, Qt::Edge edge)
{
    QTextDocument text;
    text.setDefaultFont(typeface(12));
    text.setDefaultStyleSheet(styleSheet);
    text.setDocumentMargin(0);
    text.setUseDesignMetrics(true);
    text.setHtml(html);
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

void paintPlanPage(QPainter& painter, const QRectF& page, const ShownPlan& shown)
{
    const PlanText text = planText(shown);
    const double margin = 0.075 * page.width();
    QRectF room = page.adjusted(margin, margin, -margin, -margin);
    const double height = room.height();
    const auto share = [&](double part, Qt::Edge edge) {
        return QRectF(room.left(), edge == Qt::TopEdge ? room.top() : room.bottom() - part * height,
                      room.width(), part * height);
    };
    room.setTop(
        room.top() + 14 +
        paintText(painter, share(0.42, Qt::TopEdge), text.head, text.styleSheet, Qt::TopEdge));
    const QRectF crowds = share(0.19, Qt::TopEdge);
    const double third = crowds.width() / 3;

    paintCrowdKey(painter, crowds.adjusted(0, 0, -2 * third, 0), Look());
    paintCrowds(painter, crowds.adjusted(third, 0, 0, 0), crowdsOf(shown), Look());
    room.setTop(crowds.bottom() + 12);
    room.setBottom(room.bottom() - 12 -
                   paintText(painter, share(0.13, Qt::BottomEdge), text.foot, text.styleSheet,
                             Qt::BottomEdge));
    room.setBottom(room.bottom() - 14 -
                   paintText(painter, share(0.22, Qt::BottomEdge), text.sureness, text.styleSheet,
                             Qt::BottomEdge));
    if (!shown.plan().action.empty() && room.height() > 90) {
        paintDiagram(painter, room, actionDiagramOf(shown), {.scale = 0.82});
    }
}

} // namespace

Artwork planArtwork(const ShownPlan& shown)
{
    const auto paint = [shown](QPainter& painter, const QRectF& page, const Artwork&) {
        paintPlanPage(painter, page, shown);
    };
    const auto csv = [shown] { return diagramAsCsv(shown); };
    return {planText(shown).title, QSizeF(210, 297) * pixelsPerMillimetre, paint, csv};
}

ShownPlan withWeakestPoint(ShownPlan shown, const PlanDoubts& doubts)
{
    shown.weakestPoint =
        qt(weakestPoint(doubts, shown.person->model(), shown.person->words().names()));
    return shown;
}

void exportPlan(const Services& services, QWidget* parent, const Artwork& artwork)
{
    askForFile(services, *parent, artwork.title, "pdf",
               [services, artwork, window = parent->window()](const QString& path) {
                   saveInBackground(services, *window, path, renderFile(artwork, FileFormat::Pdf));
               });
}

} // namespace icr::ui
