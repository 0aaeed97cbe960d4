#include "ui/model/EquationsPanel.h"

#include "core/base/Text.h"
#include "core/expression/EquationEditing.h"
#include "core/project/document/Variables.h"
#include "ui/model/EquationEdit.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QScopedValueRollback>
#include <QTextBlock>
#include <tuple>

namespace icr::ui {
namespace {

const ProjectVariable* variableOfLine(const Project& project, const QTextBlock& line)
{
    const std::string text = line.text().mid(line.text().startsWith('[') ? 1 : 0).toStdString();
    const std::vector<Mention> names = mentionsIn(std::string_view(text).substr(0, text.find('=')));
    return names.size() == 1 ? findVariable(project, names.front().name) : nullptr;
}

} // namespace

EquationsPanel::EquationsPanel(const Services& services, ModelEditor& editor, ModelCanvas& canvas)
    : m_editor(editor), m_canvas(canvas),
      m_text(new EquationEdit(services.theme, EquationEdit::Lines::Many)),
      m_reason(label({}, TextStyle::Error)), m_base(editor.snapshot())
{
    m_text->setObjectName("equations");
    m_text->setAccessibleName(tr("All equations"));
    m_text->setPlaceholderText(tr("Or type a variable a line, such as:  age = normal(40, 10)"));
    m_reason->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QLabel* heading = label(tr("EQUATIONS"), TextStyle::Section);
    heading->setToolTip(
        tip(tr("A line for each variable: name = equation. The names in an equation are the "
               "variable's causes.\n\nUse + - * / ^, comparisons, and sigmoid, exp, log, sqrt, "
               "abs, tanh, min, max, spline, pick. A name with spaces goes in `backticks`.\n\nAdd "
               "one noise "
               "term: normal(mean, sd), uniform(low, high), gamma(shape, rate) or poisson(rate). "
               "Noise that is not a count may have a factor, or stand with the rest inside exp(…). "
               "Or let the whole equation be bernoulli(p) or categorical(p0, p1, …).")));
    QBoxLayout* top = hbox({heading, {m_reason, 1}});
    top->setContentsMargins(4, 0, 4, 0);
    top->setSpacing(12);
    vbox(this, {top, {m_text, 1}}, {.margins = noMargins, .spacing = 4});

    connect(&editor, &ModelEditor::changed, this, &EquationsPanel::followEditor);
    connect(&services.document, &Document::replaced, this, [this] { m_readable = true; });
    connect(&canvas, &ModelCanvas::selectionChanged, this, &EquationsPanel::followSelection);
    connect(m_text, &EquationEdit::typed, this, &EquationsPanel::applyText);
    connect(m_text, &EquationEdit::left, this, &EquationsPanel::finishTyping);
    connect(m_text, &QPlainTextEdit::cursorPositionChanged, this, &EquationsPanel::followCursor);
}

void EquationsPanel::followEditor()
{
    const std::string before = std::exchange(m_projectText, equationText(m_editor.project()));
    m_text->showRoles(m_canvas.sketch());
    if (m_applying) {
        return;
    }
    m_base = m_editor.snapshot();
    // Text that cannot be read yet is kept for as long as the equations stay what they were.
    if (m_readable || before != m_projectText) {
        m_readable = true;
        m_text->showText(qt(m_projectText));
        showErrors(errorsInEquationText(*m_base));
    }
    followSelection();
}

void EquationsPanel::followSelection()
{
    std::vector<int> lines;
    for (QTextBlock line = m_text->document()->begin(); line.isValid(); line = line.next()) {
        const ProjectVariable* variable = variableOfLine(m_editor.project(), line);
        if (variable != nullptr && m_canvas.selection().variables.contains(variable->id)) {
            lines.push_back(line.blockNumber());
        }
    }
    m_text->markLines(lines);
}

void EquationsPanel::followCursor()
{
    const auto* variable = variableOfLine(m_editor.project(), m_text->textCursor().block());
    if (variable != nullptr && m_text->hasFocus()) {
        m_canvas.reveal({.variables = {variable->id}});
    }
}

void EquationsPanel::applyText()
{
    TextReading reading = readEquationText(*m_base, m_text->utf8());
    m_readable = reading.project.has_value();
    if (m_readable) {
        const QScopedValueRollback applying(m_applying, true);
        std::ignore = m_editor.apply(
            tr("Type equations"),
            [read = *std::move(reading.project)](Project project) {
                project.variables = read.variables;
                project.outcome = read.outcome;
                project.unresolvedEdges = read.unresolvedEdges;
                project.table = read.table;
                return project;
            },
            Merge::WithinGesture);
    }
    showErrors(reading.errors);
    followCursor();
    followSelection();
}

void EquationsPanel::finishTyping()
{
    m_editor.endGesture();
    followEditor();
}

void EquationsPanel::showErrors(const std::vector<EquationError>& errors)
{
    m_text->showErrors(errors);
    m_reason->setText(errors.empty() ? QString()
                                     : tr("Line %1: %2")
                                           .arg(lineAt(m_text->utf8(), errors.front().range.begin))
                                           .arg(qt(errors.front().message)));
    m_reason->setToolTip(tip(m_reason->text()));
}

} // namespace icr::ui
