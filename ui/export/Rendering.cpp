#include "ui/export/Rendering.h"

#include "core/base/Paths.h"
#include "core/io/files/Files.h"
#include "ui/export/ArtworkStyle.h"
#include "ui/theme/Theme.h"

#include "core/paper/Formats.h"
#include "ui/export/PdfPages.h"
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace icr::ui {
namespace {

void paintOnWhite(QPainter& painter, const Artwork& artwork)
{
    const QRectF page(QPointF(), artwork.size);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(page.adjusted(0, 0, 1, 1), Qt::white);
    const double scale = typePointsOf(artwork) / naturalTypePoints;
    painter.save();
    painter.scale(scale, scale);
    artwork.paint(painter, {QPointF(), artwork.size / scale}, artwork);
    painter.restore();
}

std::string renderSvg(const Artwork& artwork)
{
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(qRound(pixelsPerInch));
    generator.setSize(artwork.size.toSize());
    generator.setViewBox(QRect(QPoint(), artwork.size.toSize()));
    QPainter painter(&generator);
    paintOnWhite(painter, artwork);
    painter.end();

    static const QRegularExpression heading("<title>.*?</desc>",
                                            QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression emptyGroup("<g [^>]*>\\s*</g>\\s*");
    static const QRegularExpression notXml(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
    QString text = QString::fromUtf8(buffer.data()).remove(emptyGroup);
    // Only some versions of Qt escape the title, so it is put in here.
    if (const auto found = heading.match(text); found.hasMatch()) {
        text.replace(found.capturedStart(), found.capturedLength(),
                     "<title>" + artwork.title.toHtmlEscaped() + "</title>");
    }
    const QString family = "font-family=\"" + typeface(1).family();
    text.replace(family + '"', family + ", Helvetica, Arial, sans-serif\"");
    return text.remove(notXml).toStdString();
}

std::string renderPdf(const Artwork& artwork)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    setUpPdf(writer, artwork.title, artwork.size);
    QPainter painter(&writer);
    paintOnWhite(painter, artwork);
    painter.end();
    return buffer.data().toStdString();
}

Result<std::string> encodePng(const QImage& image)
{
    QBuffer buffer;
    if (!image.save(&buffer, "PNG")) {
        return fail("there is not enough memory for an image of this size");
    }
    return buffer.data().toStdString();
}

} // namespace

QString suffixOf(FileFormat format)
{
    constexpr std::array suffixes{"png", "svg", "pdf", "csv", "html", "md", "tex"};
    return suffixes[static_cast<std::size_t>(format)];
}

Result<FileFormat> formatOf(const std::filesystem::path& path)
{
    using enum FileFormat;
    for (const auto format : {Png, Svg, Pdf, Csv, Html, Markdown, Latex}) {
        if (QString::fromStdString(textOfPath(path.extension())).toLower() ==
            '.' + suffixOf(format)) {
            return format;
        }
    }
    return fail("{}: the name must end in .png, .svg, .pdf or .csv or, for a document, in .html, "
                ".md or .tex",
                textOfPath(path));
}

QSize pixelSize(QSizeF size, double dotsPerInch)
{
    return (size * dotsPerInch / pixelsPerInch).toSize();
}

Result<void> checkImageSize(QSizeF size, double dotsPerInch)
{
    constexpr qint64 mostPixels = 64'000'000;
    const QSize pixels = pixelSize(size, dotsPerInch);
    if (qint64{pixels.width()} * pixels.height() > mostPixels) {
        return fail("{} by {} pixels is more than {} million; lower the size or the resolution",
                    pixels.width(), pixels.height(), mostPixels / 1'000'000);
    }
    return {};
}

QImage renderImage(const Artwork& artwork, double dotsPerInch)
{
    QImage image(pixelSize(artwork.size, dotsPerInch), QImage::Format_RGB32);
    if (image.isNull()) {
        return image;
    }
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.scale(dotsPerInch / pixelsPerInch, dotsPerInch / pixelsPerInch);
    paintOnWhite(painter, artwork);
    painter.end();
    // Not before, or type that is sized in points would grow with it.
    const int dotsPerMetre = qRound(dotsPerInch / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

Encoder renderFile(const Artwork& artwork, FileFormat format, double dotsPerInch)
{
    const auto ready = [](const Result<std::string>& bytes) -> Encoder {
        return [bytes] { return bytes; };
    };
    switch (format) {
    case FileFormat::Png:
        if (const auto allowed = checkImageSize(artwork.size, dotsPerInch); !allowed) {
            return ready(fail(allowed.error()));
        }
        return [image = renderImage(artwork, dotsPerInch)] { return encodePng(image); };
    case FileFormat::Svg:
        return ready(renderSvg(artwork));
    case FileFormat::Pdf:
        return artwork.document ? [artwork] { return pdfOf(documentOf(artwork), artwork.size, typePointsOf(artwork) / naturalTypePoints); } : ready(renderPdf(artwork));
    case FileFormat::Html:
    case FileFormat::Markdown:
    case FileFormat::Latex:
        return artwork.document
                   ? [artwork,
                      write = paper::textFormatOf(
                          '.' +
                          suffixOf(format).toStdString())] { return write(documentOf(artwork)); }
                   : ready(fail("this figure is a picture, and no document"));
    case FileFormat::Csv:
        break;
    }
    return artwork.csv ? Encoder(artwork.csv) : ready(fail("this figure has no table of data"));
}

Result<void> writeEncoded(const std::filesystem::path& path, const Encoder& encode)
{
    const auto bytes = atPlace(textOfPath(path), encode());
    ICR_TRY(bytes);
    return writeFile(path, *bytes);
}

} // namespace icr::ui
