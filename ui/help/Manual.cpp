#include "ui/help/Manual.h"

#include "ui/theme/Theme.h"
#include "ui/widgets/Parts.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QFile>
#include <QListWidget>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

namespace icr::ui {
namespace {

constexpr int widestPicture = 700;

QString contentsOf(const QString& page)
{
    QFile file(":/manual/" + page);
    return file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// In the order in which the README's table links to them.
QStringList manualPages()
{
    static const QRegularExpression link(R"(^\| \[[^\]]*\]\(docs/([^)#]+\.md)\))",
                                         QRegularExpression::MultilineOption);
    QStringList pages;
    for (const QRegularExpressionMatch& match : link.globalMatch(contentsOf("README.md"))) {
        pages << match.captured(1);
    }
    return pages;
}

QDialog* makeManual(QWidget& window)
{
    auto* dialog = new QDialog(&window);
    dialog->setObjectName("manual");
    dialog->setWindowTitle(ManualView::tr("Manual – ICR Studio"));
    auto* list = new QListWidget;
    auto* view = new ManualView;
    const QStringList pages = manualPages();
    for (const QString& page : pages) {
        list->addItem(contentsOf("docs/" + page).section('\n', 0, 0).mid(2));
    }
    list->setSpacing(3);
    list->setWordWrap(true);
    list->setFixedWidth(210);
    QObject::connect(list, &QListWidget::currentRowChanged, view,
                     [view, pages](int row) { view->showPage(pages.at(row)); });
    QObject::connect(view, &ManualView::sourceChanged, list, [list, pages](const QUrl& source) {
        const QSignalBlocker quiet(list);
        list->setCurrentRow(static_cast<int>(pages.indexOf(source.fileName())));
    });
    auto* row = new QHBoxLayout(dialog);
    row->addWidget(card(list));
    row->addWidget(card(view), 1);
    dialog->resize(1040, 660);
    return dialog;
}

} // namespace

ManualView::ManualView()
{
    setOpenExternalLinks(true);
    connect(this, &QTextBrowser::sourceChanged, this, &ManualView::typeset);
}

void ManualView::showPage(const QString& name)
{
    setSource(QUrl("qrc:/manual/docs/" + name), QTextDocument::MarkdownResource);
}

// Qt lays a table out again after each cell that it reads, which takes seconds.
void ManualView::doSetSource(const QUrl& name, QTextDocument::ResourceType type)
{
    document()->setLayoutEnabled(false);
    QTextBrowser::doSetSource(name, type);
    document()->setLayoutEnabled(true);
    if (name.hasFragment()) {
        scrollToAnchor(name.fragment());
    }
}

QVariant ManualView::loadResource(int type, const QUrl& name)
{
    QVariant resource = QTextBrowser::loadResource(type, name);
    if (type != QTextDocument::ImageResource) {
        return resource;
    }
    QImage picture =
        QImage::fromData(resource.toByteArray())
            .scaledToWidth(qRound(widestPicture * devicePixelRatio()), Qt::SmoothTransformation);
    picture.setDevicePixelRatio(devicePixelRatio());
    return picture;
}

void ManualView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        typeset();
    }
}

/// Markdown comes with no spacing, the system's fixed font and the colours of its day.
void ManualView::typeset()
{
    const QPalette colors = QApplication::palette();
    const double pixels = QApplication::font().pixelSize();
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    document()->setDocumentMargin(12);
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        cursor.setPosition(block.position());
        QTextBlockFormat spacing = block.blockFormat();
        const bool code = spacing.hasProperty(QTextFormat::BlockCodeLanguage);

        spacing.setTopMargin(spacing.headingLevel() > 1 ? 16 : code ? 0 : 8);
        spacing.setBottomMargin(code ? 0 : 8);
        spacing.setNonBreakableLines(false);
        spacing.setBackground(code ? colors.window() : QBrush());
        if (cursor.currentTable() == nullptr) {
            cursor.setBlockFormat(spacing);
        }
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            QTextCharFormat letters;
            if (range.format.isAnchor()) {
                letters.setForeground(colors.link());
            } else if (code || range.format.fontFixedPitch()) {
                letters.setFont(fixedTypeface(0.92 * pixels));
                letters.setFontFixedPitch(true);
            } else {
                continue;
            }
            cursor.setPosition(block.position() + range.start);
            cursor.setPosition(block.position() + range.start + range.length,
                               QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(letters);
        }
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat lines = table->format();
            lines.setCellSpacing(0);
            lines.setBorder(0.5);
            lines.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            lines.setBorderBrush(colors.mid());
            lines.setCellPadding(5);
            table->setFormat(lines);
        }
    }
    cursor.endEditBlock();
}

void showManual(QWidget& window, const QString& page)
{
    auto* dialog = window.findChild<QDialog*>("manual");
    dialog = dialog != nullptr ? dialog : makeManual(window);
    dialog->findChild<ManualView*>()->showPage(page);
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

} // namespace icr::ui
