#include "ui/model/EquationEdit.h"

#include "core/expression/EquationEditing.h"
#include "ui/graph/GraphPainting.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Words.h"

#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <QToolTip>

namespace icr::ui {
namespace {

/// Qt counts UTF-16 units where the equations count bytes.
int unitsBefore(std::string_view text, std::size_t offset)
{
    return static_cast<int>(qt(text.substr(0, offset)).size());
}

} // namespace

class EquationEdit::Highlighter : public QSyntaxHighlighter {
public:
    explicit Highlighter(EquationEdit& edit) : QSyntaxHighlighter(edit.document()), m_edit(edit) {}

protected:
    void highlightBlock(const QString& line) override
    {
        const std::string text = line.toStdString();
        const Colors& colors = m_edit.m_theme.colors();
        for (const Mention& mention : mentionsIn(text)) {
            if (const auto ink = m_edit.m_inks.find(mention.name); ink != m_edit.m_inks.end()) {
                QTextCharFormat format;
                format.setForeground(mix(colors.of(ink->second), colors.text, 0.15));
                format.setFontWeight(QFont::Bold);
                const int begin = unitsBefore(text, mention.range.begin);
                setFormat(begin, unitsBefore(text, mention.range.end) - begin, format);
            }
        }
    }

private:
    const EquationEdit& m_edit;
};

EquationEdit::EquationEdit(const Theme& theme, Lines lines)
    : m_theme(theme), m_lines(lines), m_highlighter(new Highlighter(*this))
{
    setUndoRedoEnabled(false);
    setTabChangesFocus(true);
    setAcceptDrops(false);
    setLineWrapMode(lines == Lines::One ? WidgetWidth : NoWrap);
    followTheme();
    connect(&theme, &Theme::changed, this, &EquationEdit::followTheme);
    if (lines == Lines::One) {
        connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged,
                this, &EquationEdit::fitHeight);
        fitHeight();
    }
    // Colouring is reported as a change too.
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        if (std::exchange(m_lastText, document()->toRawText()) != document()->toRawText()) {
            emit typed();
        }
    });
}

std::string EquationEdit::utf8() const
{
    return document()
        ->toRawText()
        .replace(QChar::ParagraphSeparator, '\n')
        .replace(QChar::LineSeparator, '\n')
        .toStdString();
}

void EquationEdit::showText(const QString& text)
{
    if (text == qt(utf8())) {
        return;
    }
    const QPoint scrolled(horizontalScrollBar()->value(), verticalScrollBar()->value());
    const int place = textCursor().position();
    const QSignalBlocker quiet(this);
    setPlainText(text);
    m_lastText = document()->toRawText();
    QTextCursor cursor = textCursor();
    cursor.setPosition(std::min(place, document()->characterCount() - 1));
    setTextCursor(cursor);
    horizontalScrollBar()->setValue(scrolled.x());
    verticalScrollBar()->setValue(scrolled.y());
}

void EquationEdit::showRoles(const Sketch& sketch)
{
    decltype(m_inks) inks;
    for (const SketchNode& node : sketch.nodes()) {
        inks[node.name] = inkOf(node);
    }
    if (std::exchange(m_inks, inks) != inks) {
        m_highlighter->rehighlight();
    }
}

void EquationEdit::showErrors(std::vector<EquationError> errors)
{
    m_errors = std::move(errors);
    decorate();
}

void EquationEdit::markLines(const std::vector<int>& lines)
{
    if (std::exchange(m_markedLines, lines) != lines && !lines.empty() && !hasFocus()) {
        setTextCursor(QTextCursor(document()->findBlockByNumber(lines.front())));
    }
    decorate();
}

void EquationEdit::fitHeight()
{
    // The document of a plain text edit measures its height in lines.
    const int lines = std::clamp(qRound(document()->size().height()), 2, 5);
    setFixedHeight(lines * (fontMetrics().lineSpacing() + 1) + 18);
}

void EquationEdit::followTheme()
{
    setFont(fixedTypeface(12 * m_theme.look().scale));
    m_highlighter->rehighlight();
    decorate();
}

QTextCursor EquationEdit::cursorOver(TextRange range) const
{
    const std::string text = utf8();
    const int end = unitsBefore(text, range.end);
    QTextCursor cursor(document());
    // An error at the very end of an equation has nothing of its own to underline.
    cursor.setPosition(std::max(0, std::min(unitsBefore(text, range.begin), end - 1)));
    cursor.setPosition(end, QTextCursor::KeepAnchor);
    return cursor;
}

void EquationEdit::decorate()
{
    const Colors& colors = m_theme.colors();
    QList<QTextEdit::ExtraSelection> marks;
    for (const int line : m_markedLines) {
        QTextEdit::ExtraSelection& mark = marks.emplace_back();
        mark.cursor = QTextCursor(document()->findBlockByNumber(line));
        mark.format.setBackground(colors.tint(Ink::Accent, 0.1));
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    }
    for (const EquationError& error : m_errors) {
        QTextEdit::ExtraSelection& mark = marks.emplace_back();
        mark.cursor = cursorOver(error.range);
        mark.format.setBackground(colors.tint(Ink::Danger, 0.18));
        mark.format.setUnderlineColor(colors.of(Ink::Danger));
        mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    }
    setExtraSelections(marks);
}

bool EquationEdit::event(QEvent* event)
{
    return !offersHistoryKey(*event) && QPlainTextEdit::event(event);
}

bool EquationEdit::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const int place = cursorForPosition(help->pos()).position();
        for (const EquationError& error : m_errors) {
            const QTextCursor over = cursorOver(error.range);
            if (place >= over.selectionStart() && place <= over.selectionEnd()) {
                QToolTip::showText(help->globalPos(), tip(sentence({error.message})), this);
                return true;
            }
        }
    }
    return QPlainTextEdit::viewportEvent(event);
}

void EquationEdit::keyPressEvent(QKeyEvent* event)
{
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (enter && m_lines == Lines::One) {
        emit left();
    } else if (enter) {
        insertPlainText("\n");
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void EquationEdit::focusOutEvent(QFocusEvent* event)
{
    QPlainTextEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason) {
        emit left();
    }
}

} // namespace icr::ui
