#pragma once

#include "core/paper/Document.h"
#include "ui/export/Artwork.h"

#include <QPainter>
#include <QPdfWriter>

namespace icr::ui {

inline constexpr QSizeF a4Page(210 * pixelsPerMillimetre, 297 * pixelsPerMillimetre);

/// Writes documents to one PDF, each from a new page on. It holds only the one at hand. Any thread
/// may have one.
class PdfPages {
public:
    /// The device is open, and must outlive it. The file is whole once it is destroyed.
    PdfPages(QIODevice& device, const QString& title, QSizeF page = a4Page, double scale = 1);

    void add(const paper::Document& document);

private:
    QPdfWriter m_writer;
    QPainter m_painter;
    QSizeF m_page;
    double m_scale;
    bool m_isFirst = true;
};

std::string pdfOf(const paper::Document& document, QSizeF page = a4Page, double scale = 1);

/// Its PDF has as many A4 pages as it needs. A picture has all of it on one.
Artwork artworkOf(paper::Document document, std::function<Result<std::string>()> csv = {});

/// With the title and the caption that the user has given the artwork.
paper::Document documentOf(const Artwork& artwork);

/// Sets a writer up for pages of this size, in the pixels of artwork.
void setUpPdf(QPdfWriter& writer, const QString& title, QSizeF page);

} // namespace icr::ui
