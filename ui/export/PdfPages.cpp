#include "ui/export/PdfPages.h"

#include "ui/export/TypesetDocument.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Words.h"

#include <QBuffer>

namespace icr::ui {
namespace {

QRectF withinMargins(const QRectF& page)
{
    const double margin = 0.08 * std::min(page.width(), page.height());
    return page.adjusted(margin, margin, -margin, -margin);
}

/// What is too long is set smaller, so that nothing is left out.
void paintOnOnePage(QPainter& painter, const QRectF& page, const Artwork& artwork)
{
    const QRectF room = withinMargins(page);
    TypesetDocument typeset(documentOf(artwork), {});
    double scale = 1;
    for (typeset.text().setTextWidth(room.width());
         scale * typeset.text().size().height() > room.height();) {
        scale *= 0.92;
        typeset.text().setTextWidth(room.width() / scale);
    }
    painter.translate(room.topLeft());
    painter.scale(scale, scale);
    typeset.paint(painter, {QPointF(), room.size() / scale});
}

} // namespace

void setUpPdf(QPdfWriter& writer, const QString& title, QSizeF page)
{
    writer.setTitle(title);
    writer.setCreator("ICR Studio");
    writer.setResolution(qRound(pixelsPerInch));
    writer.setPageSize(QPageSize(page / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
}

PdfPages::PdfPages(QIODevice& device, const QString& title, QSizeF page, double scale)
    : m_writer(&device), m_page(page), m_scale(scale)
{
    setUpPdf(m_writer, title, page);
    m_painter.begin(&m_writer);
}

void PdfPages::add(const paper::Document& document)
{
    const QRectF room = withinMargins({QPointF(), m_page / m_scale});
    TypesetDocument typeset(document, {});
    typeset.paginate(room.size());
    const int pages = typeset.text().pageCount();
    for (int page = 0; page < pages; ++page) {
        if (!std::exchange(m_isFirst, false)) {
            m_writer.newPage();
        }
        m_painter.save();
        m_painter.scale(m_scale, m_scale);
        m_painter.setFont(typeface(10));
        m_painter.setPen(lightColors().muted);
        m_painter.drawText(
            QRectF(room.left(), room.bottom(), room.width(), room.top()), Qt::AlignCenter,
            pages > 1 ? QObject::tr("%1 of %2").arg(page + 1).arg(pages) : QString());
        m_painter.translate(room.left(), room.top() - page * room.height());
        typeset.paint(m_painter, {QPointF(0, page * room.height()), room.size()});
        m_painter.restore();
    }
}

std::string pdfOf(const paper::Document& document, QSizeF page, double scale)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    PdfPages(buffer, qt(document.title), page, scale).add(document);
    return buffer.data().toStdString();
}

Artwork artworkOf(paper::Document document, std::function<Result<std::string>()> csv)
{
    Artwork artwork{qt(document.title), a4Page, paintOnOnePage, std::move(csv)};
    artwork.document = std::make_shared<const paper::Document>(std::move(document));
    return artwork;
}

paper::Document documentOf(const Artwork& artwork)
{
    paper::Document document = *artwork.document;
    const std::string title = artwork.title.toStdString();
    for (paper::Block& block : document.blocks) {
        if (auto* heading = std::get_if<paper::Heading>(&block);
            heading != nullptr && heading->text == document.title) {
            heading->text = title;
        }
    }
    document.title = title;
    document.say(artwork.caption.toStdString(), paper::Voice::Small);
    return document;
}

} // namespace icr::ui
