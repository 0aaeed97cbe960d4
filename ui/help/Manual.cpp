#include "ui/help/Manual.h"

#include "ui/theme/Theme.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QDialog>
#include <QFile>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBlock>
#include <QTextTable>
#include <QTimer>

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

QLineEdit* makeFinder(ManualView& view)
{
    auto* finder = new QLineEdit;
    finder->setObjectName("findOnPage");
    finder->setPlaceholderText(ManualView::tr("Find on this page (Ctrl+F)"));
    const auto findFrom = [&view, finder](int position) {
        QTextCursor found = view.document()->find(finder->text(), position);
        found = found.isNull() ? view.document()->find(finder->text()) : found;
        restyle(*finder, "invalid", found.isNull() && !finder->text().isEmpty() ? "true" : "false");
        if (found.isNull()) {
            found = view.textCursor();
            found.setPosition(found.selectionStart());
        }
        view.setTextCursor(found);
    };
    QObject::connect(finder, &QLineEdit::textChanged, &view,
                     [&view, findFrom] { findFrom(view.textCursor().selectionStart()); });
    QObject::connect(finder, &QLineEdit::returnPressed, &view,
                     [&view, findFrom] { findFrom(view.textCursor().selectionEnd()); });
    QObject::connect(new QShortcut(QKeySequence::Find, finder), &QShortcut::activated, finder,
                     [finder] {
                         finder->setFocus();
                         finder->selectAll();
                     });
    return finder;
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
    list->setFixedWidth(list->fontMetrics().height() * 13);
    QObject::connect(list, &QListWidget::currentRowChanged, view,
                     [view, pages](int row) { view->showPage(pages.at(row)); });
    QObject::connect(view, &ManualView::sourceChanged, list, [list, pages](const QUrl& source) {
        const QSignalBlocker quiet(list);
        list->setCurrentRow(static_cast<int>(pages.indexOf(source.fileName())));
    });
    hbox(dialog, {vbox({{card(list), 1}, makeFinder(*view)}), {card(view), 1}});
    dialog->resize(QSize(1040, 660).expandedTo(0.75 * window.size()));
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
        // Once the window has its size.
        QTimer::singleShot(0, this, [this, name] { scrollToHeading(name.fragment()); });
    }
}

void ManualView::scrollToHeading(const QString& fragment)
{
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 &&
            block.text().toLower().replace(' ', '-') == fragment) {
            verticalScrollBar()->setMaximum(qRound(document()->size().height()));
            verticalScrollBar()->setValue(
                qRound(document()->documentLayout()->blockBoundingRect(block).top()));
        }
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
        // Qt lets the format of a code block spill into the first cell of a table that follows it.
        const bool inTable = cursor.currentTable() != nullptr;
        const bool code = spacing.hasProperty(QTextFormat::BlockCodeLanguage) && !inTable;
        spacing.setTopMargin(spacing.headingLevel() > 1 ? 16 : code ? 0 : 8);
        spacing.setBottomMargin(code ? 0 : 8);
        spacing.setNonBreakableLines(false);
        spacing.setBackground(code ? colors.window() : QBrush());
        if (inTable) {
            spacing = {};
            spacing.setAlignment(block.blockFormat().alignment());
        }
        cursor.setBlockFormat(spacing);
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
            lines.setTopMargin(8);
            lines.setBottomMargin(8);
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
