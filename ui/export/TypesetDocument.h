#pragma once

#include "core/paper/Document.h"
#include "ui/theme/Colors.h"

#include <QAbstractTextDocumentLayout>
#include <QTextDocument>

namespace icr::ui {

/// A document as Qt lays it out, for the screen and for pages. It belongs to the thread that made
/// it.
class TypesetDocument : public QObject, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    TypesetDocument(const paper::Document& document, const Look& look,
                    double barWidth = paper::printedBarWidth);

    QTextDocument& text() { return m_text; }

    /// Breaks it into pages of this size, none of which ends in a heading or a caption.
    void paginate(QSizeF page);
    /// Paints the part that lies in this rectangle, at its own place.
    void paint(QPainter& painter, const QRectF& part);

    QSizeF intrinsicSize(QTextDocument* document, int position, const QTextFormat& format) override;
    void drawObject(QPainter* painter, const QRectF& room, QTextDocument* document, int position,
                    const QTextFormat& format) override;

private:
    const paper::Drawing& drawingOf(const QTextFormat& format) const;

    Look m_look;
    std::vector<paper::Drawing> m_drawings;
    QTextDocument m_text;
};

/// All its words, for a screen reader.
QString plainTextOf(const paper::Document& document);

} // namespace icr::ui
