#include "ui/export/TypesetDocument.h"

#include "core/paper/Formats.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Words.h"

#include <QPainter>
#include <QTextBlock>
#include <QTextTable>

namespace icr::ui {
namespace {

QColor colourOfHue(paper::Hue hue, const Colors& colors)
{
    return hue == paper::Hue::Faint ? colors.border
           : hue == paper::Hue::Pale
               ? colors.tint(Ink::Good, 0.4)
               : colors.of(std::array{Ink::Text, Ink::Muted, Ink::Accent, Ink::Good, Ink::Warning,
                                      Ink::Danger}[static_cast<std::size_t>(hue)]);
}

} // namespace

TypesetDocument::TypesetDocument(const paper::Document& document, const Look& look, double barWidth)
    : m_look(look)
{
    paper::HtmlStyle style{.scale = look.scale, .barWidth = barWidth};
    for (std::size_t at = 0; at < style.hues.size(); ++at) {
        style.hues[at] =
            colourOfHue(static_cast<paper::Hue>(at), look.colors).name().mid(1).toStdString();
    }
    paper::LinkedHtml html = paper::linkedHtmlOf(document, style);
    m_drawings = std::move(html.drawings);
    m_text.setUndoRedoEnabled(false);
    m_text.setDefaultFont(typeface(13 * look.scale));
    m_text.setDocumentMargin(0);
    m_text.setIndentWidth(24 * look.scale);
    m_text.setUseDesignMetrics(true);
    m_text.documentLayout()->registerHandler(QTextFormat::ImageObject, this);
    m_text.setHtml(qt(html.text));
}

void TypesetDocument::paginate(QSizeF page)
{
    // Qt's partial layouts lose the text between tables, so each break lays all of it out again.
    const auto layOutAll = [&] {
        m_text.setPageSize(page);
        m_text.pageCount();
    };
    layOutAll();
    const QAbstractTextDocumentLayout& layout = *m_text.documentLayout();
    for (QTextBlock block = m_text.begin(); block.isValid(); block = block.next()) {

        const auto isInTable = [](const QTextBlock& own) {
            return own.isValid() && QTextCursor(own).currentTable() != nullptr;
        };
        const bool isFormula = block.blockFormat().leftMargin() > 0;
        const bool isDrawing = block.text() == QChar(QChar::ObjectReplacementCharacter);
        const double follows = block.blockFormat().headingLevel() > 0 || isInTable(block.next())
                                   ? 80
                               : isFormula && isInTable(block.next().next()) ? 115
                               : isDrawing                                   ? 25
                                                                             : 0;
        const QRectF place = layout.blockBoundingRect(block);
        if (follows > 0 && !isInTable(block) && place.height() < page.height() / 2 &&
            std::fmod(place.top(), page.height()) + place.height() + follows > page.height()) {
            QTextBlockFormat format;
            format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
            // The heading of what is moved goes with it.
            QTextCursor(block.previous().blockFormat().headingLevel() > 0 ? block.previous()
                                                                          : block)
                .mergeBlockFormat(format);
            layOutAll();
        }
    }
}

void TypesetDocument::paint(QPainter& painter, const QRectF& part)
{
    QAbstractTextDocumentLayout::PaintContext context;
    context.clip = part;
    context.palette.setColor(QPalette::Text, m_look.colors.text);
    painter.save();
    painter.setClipRect(part.adjusted(-2, 0, 2, 0));
    m_text.documentLayout()->draw(&painter, context);
    painter.restore();
}

const paper::Drawing& TypesetDocument::drawingOf(const QTextFormat& format) const
{
    return m_drawings.at(format.toImageFormat().name().toUInt());
}

QSizeF TypesetDocument::intrinsicSize(QTextDocument* /*document*/, int /*position*/,
                                      const QTextFormat& format)
{
    const auto [width, height] = drawingOf(format).size;
    return QSizeF(width, height) * std::min(m_look.scale, m_text.textWidth() > 0
                                                              ? m_text.textWidth() / width
                                                              : m_look.scale);
}

void TypesetDocument::drawObject(QPainter* painter, const QRectF& room, QTextDocument* /*document*/,
                                 int /*position*/, const QTextFormat& format)
{
    const paper::Drawing& drawing = drawingOf(format);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->translate(room.topLeft());
    painter->scale(room.width() / drawing.size.width, room.width() / drawing.size.width);
    for (const auto& [points, hue, thickness] : drawing.paths) {
        QPolygonF polygon;
        std::ranges::for_each(points, [&](Point own) { polygon << QPointF(own.x, own.y); });
        painter->setPen(thickness > 0 ? QPen(colourOfHue(hue, m_look.colors), thickness)
                                      : Qt::NoPen);
        painter->setBrush(colourOfHue(hue, m_look.colors));
        thickness > 0 ? painter->drawPolyline(polygon) : painter->drawPolygon(polygon);
    }
    painter->setPen(Qt::NoPen);
    for (const auto& [centre, radius, hue] : drawing.dots) {
        painter->setBrush(colourOfHue(hue, m_look.colors));
        painter->drawEllipse(QPointF(centre.x, centre.y), radius, radius);
    }
    painter->setFont(typeface(paper::Drawing::typeSize));
    for (const auto& [place, words, anchor, hue] : drawing.labels) {
        const double width = QFontMetricsF(painter->font()).horizontalAdvance(qt(words));
        painter->setPen(colourOfHue(hue, m_look.colors));
        painter->drawText(QPointF(place.x - width * static_cast<int>(anchor) / 2, place.y),
                          qt(words));
    }
    painter->restore();
}

QString plainTextOf(const paper::Document& document)
{
    return TypesetDocument(document, {})
        .text()
        .toPlainText()
        .remove(QChar::ObjectReplacementCharacter);
}

} // namespace icr::ui
