#include "ui/audit/AuditPainting.h"
#include "core/io/reports/AuditCsv.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Words.h"
#include <QPainter>

namespace icr::ui {
namespace {

/// Lays the page out from the top, and paints it if there is a painter.
class AuditSetter {
public:
    AuditSetter(QPainter* painter, const Look& look) : m_painter(painter), m_colors(look.colors) {}

    /// Returns the height used. Each row of answers gets its share of `spare`.
    double setPage(const QRectF& room, const AuditPage& page, double spare)
    {
        double y = room.top();
        y += setText({room.left(), y}, room.width(), page.verdict, typeface(20, QFont::DemiBold),
                     page.verdictInk) +
             2;
        y += setText({room.left(), y}, room.width(), page.subject, typeface(13), Ink::Muted) + gap;
        const std::size_t across = room.width() < 720 ? 1 : 2;
        const double width =
            (room.width() - gap * static_cast<double>(across - 1)) / static_cast<double>(across);
        for (std::size_t first = 0; first < page.answers.size(); first += across) {
            const auto row = std::span(page.answers).subspan(first, across);
            double height = 0;
            for (const AuditPage::Answer& answer : row) {
                height = std::max(
                    height, AuditSetter(nullptr, {m_colors}).setAnswer({0, 0, width, 0}, answer));
            }
            height +=
                spare * static_cast<double>(across) / static_cast<double>(page.answers.size());
            for (double x = room.left(); const AuditPage::Answer& answer : row) {
                setAnswer({std::exchange(x, x + width + gap), y, width, height}, answer);
            }
            y += height + gap;
        }
        return y + setText({room.left(), y}, room.width(), page.caveats, typeface(11), Ink::Muted) -
               room.top();
    }

private:
    static constexpr double gap = 10;
    static constexpr double barHeight = 20;
    static constexpr std::size_t mostBars = 8;

    double setText(QPointF corner, double width, const QString& text, const QFont& font, Ink ink)
    {
        const QRectF room(corner, QSizeF(width, 1e4));
        if (m_painter != nullptr) {
            m_painter->setFont(font);
            m_painter->setPen(m_colors.of(ink));
            m_painter->drawText(room, Qt::TextWordWrap, text);
        }
        return QFontMetricsF(font)
            .boundingRect(room.adjusted(0, 0, -4, 0), Qt::TextWordWrap, text)
            .height();
    }

    double setAnswer(const QRectF& card, const AuditPage::Answer& answer)
    {
        constexpr double margin = 12;
        if (m_painter != nullptr) {
            m_painter->setPen(m_colors.border);
            m_painter->setBrush(m_colors.panel);
            m_painter->drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
        }
        const double left = card.left() + margin;
        const double width = card.width() - 2 * margin;
        double y = card.top() + margin - 2;
        y += setText({left, y}, width, answer.question, typeface(14, QFont::DemiBold), Ink::Text) +
             4;
        const QFont large = typeface(28, QFont::DemiBold);
        const double indent = QFontMetricsF(large).horizontalAdvance(answer.figure) + margin;
        y += std::max(setText({left, y}, width, answer.figure, large, answer.ink),
                      setText({left + indent, y + 2}, width - indent, answer.sentence, typeface(12),
                              Ink::Text) +
                          2) +
             6;
        for (const AuditPage::Bar& bar :
             std::span(answer.bars).first(std::min(answer.bars.size(), mostBars))) {
            setBar({left, std::exchange(y, y + barHeight), width, barHeight}, bar);
        }
        if (answer.bars.size() > mostBars) {
            y +=
                setText({left, y}, width,
                        QObject::tr("The CSV file has %1 more.").arg(answer.bars.size() - mostBars),
                        typeface(11), Ink::Muted);
        }
        return y + margin - 2 - card.top();
    }

    void setBar(const QRectF& row, const AuditPage::Bar& bar)
    {
        if (m_painter == nullptr) {
            return;
        }
        const double names = 0.5 * row.width();
        const QRectF track(row.left() + names, row.center().y() - 5, row.width() - names - 70, 10);
        m_painter->setFont(typeface(12));
        m_painter->setPen(m_colors.text);
        m_painter->drawText(
            row, Qt::AlignVCenter,
            QFontMetricsF(typeface(12)).elidedText(bar.name, Qt::ElideMiddle, names - 8));
        m_painter->drawText(row, Qt::AlignVCenter | Qt::AlignRight, bar.value);
        m_painter->fillRect(track, m_colors.grid);
        if (bar.share > 0) {
            m_painter->fillRect(track.adjusted(0, 0, (bar.share - 1) * track.width(), 0),
                                m_colors.of(bar.ink));
        }
    }

    QPainter* m_painter;
    Colors m_colors;
};

} // namespace

double auditHeight(const AuditPage& page, double width, const Look& look)
{
    return look.scale * AuditSetter(nullptr, look).setPage({0, 0, width / look.scale, 0}, page, 0);
}

void paintAudit(QPainter& painter, const QRectF& room, const AuditPage& page, const Look& look)
{
    Look fitted = look;
    fitted.scale *= room.width() > 1000 * look.scale ? 1.25 : 1;
    while (auditHeight(page, room.width(), fitted) > room.height() + 1 && fitted.scale > 0.3) {
        fitted.scale *= 0.95;
    }
    constexpr double mostSpare = 120;
    const double spare = std::clamp(
        (room.height() - auditHeight(page, room.width(), fitted)) / fitted.scale, 0.0, mostSpare);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(room.topLeft());
    painter.scale(fitted.scale, fitted.scale);
    AuditSetter(&painter, fitted).setPage({QPointF(), room.size() / fitted.scale}, page, spare);
    painter.restore();
}

Artwork auditArtwork(const GamingAudit& audit, const Project& project, const Context& context,
                     NodeId group)
{
    return {.title = QObject::tr("Can this classifier be gamed? An audit of %1")
                         .arg(qt(shownNameOf(project))),
            .size = QSizeF(210, 297) * pixelsPerMillimetre,
            .paint =
                [page = auditPageOf(audit, project, context, group)](
                    QPainter& painter, const QRectF& paper, const Artwork& artwork) {
                    const double margin = 0.06 * paper.width();
                    paintAudit(painter,
                               paintHeadAndFoot(painter,
                                                paper.adjusted(margin, margin, -margin, -margin),
                                                artwork),
                               page, Look());
                },
            .csv = [text = auditAsCsv(audit, context.model, group)] { return text; }};
}

} // namespace icr::ui
