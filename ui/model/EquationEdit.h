#pragma once

#include "core/project/editing/Sketch.h"
#include "ui/theme/Theme.h"

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace icr::ui {

/// Text of equations, with variables in the colour of their role and errors underlined. Undo and
/// Redo go to the project's history, since every keystroke is an edit of the project.
class EquationEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    enum class Lines { One, Many };

    EquationEdit(const Theme& theme, Lines lines);

    /// Without the typographic substitutions of `toPlainText`, so that ranges fit it.
    std::string utf8() const;
    /// Keeps the cursor's place, and does not count as typing.
    void showText(const QString& text);
    void showRoles(const Sketch& sketch);
    void showErrors(std::vector<EquationError> errors);
    /// Tints these lines, counted from 0, and scrolls to the first.
    void markLines(const std::vector<int>& lines);

signals:
    void typed();
    void left();

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    class Highlighter;

    void fitHeight();
    void followTheme();
    void decorate();
    QTextCursor cursorOver(TextRange range) const;

    const Theme& m_theme;
    Lines m_lines;
    std::map<std::string, Ink, std::less<>> m_inks;
    std::vector<EquationError> m_errors;
    std::vector<int> m_markedLines;
    QSyntaxHighlighter* m_highlighter;
    QString m_lastText;
};

} // namespace icr::ui
