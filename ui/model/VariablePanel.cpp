#include "ui/model/VariablePanel.h"

#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "ui/charts/FigureView.h"
#include "ui/model/ArrowPanel.h"
#include "ui/model/BaselineForm.h"
#include "ui/model/EquationEdit.h"
#include "ui/model/VariableFigure.h"
#include "ui/model/WordingForm.h"
#include "ui/widgets/DataWords.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QGridLayout>
#include <QScopedValueRollback>

namespace icr::ui {
namespace {

QWidget* makeGuide()
{
    const std::vector<std::pair<QString, QString>> lines{
        {VariablePanel::tr("MOUSE"), {}},
        {VariablePanel::tr("Add"), VariablePanel::tr("Double-click a free place")},
        {VariablePanel::tr("Connect"), VariablePanel::tr("Drag a cause onto its effect")},
        {VariablePanel::tr("Move"), VariablePanel::tr("Drag to a free place")},
        {VariablePanel::tr("Rename"), VariablePanel::tr("Double-click the variable")},
        {VariablePanel::tr("Select"), VariablePanel::tr("Shift-click, or drag a box")},
        {VariablePanel::tr("Zoom"), VariablePanel::tr("Turn the wheel")},
        {VariablePanel::tr("Pan"), VariablePanel::tr("Middle button, or Space and drag")},
        {VariablePanel::tr("KEYS"), {}},
        {VariablePanel::tr("Arrows"), VariablePanel::tr("Select; with Shift, move")},
        {"N", VariablePanel::tr("Add a variable")},
        {"C", VariablePanel::tr("Connect it to an effect")},
        {"O", VariablePanel::tr("Make it the outcome")},
        {"L", VariablePanel::tr("Lock or unlock it")},
        {"H", VariablePanel::tr("Hide it, or suppose a hidden cause")},
        {"E", VariablePanel::tr("Step through its edges")},
        {"R", VariablePanel::tr("Reverse the arrow")},
        {"A", VariablePanel::tr("Arrange the graph")},
        {"F", VariablePanel::tr("Fit it to the view")}};
    auto* guide = new QWidget;
    auto* grid = new QGridLayout(guide);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setHorizontalSpacing(14);
    grid->setColumnStretch(1, 1);
    grid->addWidget(
        paragraph(VariablePanel::tr(
            "Select one variable to see its equation, its "
            "values and how it may be changed. Select an arrow to see and set its effect.")),
        0, 0, 1, 2);
    for (const auto& [key, effect] : lines) {
        const int row = grid->rowCount();
        QLabel* name = label(key, effect.isEmpty() ? TextStyle::Section : TextStyle::Heading);
        name->setContentsMargins(0, effect.isEmpty() ? 12 : 0, 0, 0);
        grid->addWidget(name, row, 0);
        grid->addWidget(paragraph(effect, TextStyle::Muted), row, 1);
    }
    return guide;
}

/// What happens to the equation's result, and where the equation comes from.
QString originOf(const ProjectVariable& variable, const SketchNode& node)
{
    const Domain& domain = variable.definition.domain;
    QStringList sentences;
    // The first level counts as 0 and the second as 1, whatever they are called.
    const std::vector<std::string>& levels = variable.definition.levels;
    if (node.kind == ValueKind::Binary) {
        const QString value = levels.size() == 2 ? qt(levels[1]) : "1";
        sentences << (node.role == CausalRole::Outcome
                          ? VariablePanel::tr(
                                "It gives the chance that %1 is “%2”, the favourable value.")
                          : VariablePanel::tr("It gives the chance that %1 is “%2”."))
                         .arg(qt(node.name), value);
    }
    if (variable.definition.computed) {
        sentences << VariablePanel::tr("Only ever computed: no plan sets it.");
    }
    if (!variable.definition.category.empty()) {
        sentences
            << VariablePanel::tr("One of the category “%1”.").arg(qt(variable.definition.category));
    }
    if (variable.fitted) {
        sentences << VariablePanel::tr("Fitted from the table.");
    }
    if (!hasLevels(shapeOf(variable.definition).kind)) {
        if (std::isfinite(domain.min)) {
            sentences << VariablePanel::tr("Never below %1.").arg(number(domain.min));
        }
        if (std::isfinite(domain.max)) {
            sentences << VariablePanel::tr("Never above %1.").arg(number(domain.max));
        }
    }
    return sentences.join(' ');
}

} // namespace

VariablePanel::VariablePanel(const Services& services, ModelEditor& editor, ModelCanvas& canvas)
    : m_editor(editor), m_canvas(canvas), m_guide(makeGuide()),
      m_arrow(new ArrowPanel(services, editor, canvas)), m_form(new Form),
      m_wording(new WordingForm(editor)), m_baseline(new BaselineForm(services, editor, canvas)),
      m_rule(new RuleForm(services)),
      m_equation(new EquationEdit(services.theme, EquationEdit::Lines::One)),
      m_histogram(new FigureView(services)), m_sampling(services.jobs)
{
    addIdentity();
    addEquation();
    m_histogram->setObjectName("histogram");
    m_histogram->setMinimumHeight(120);
    m_histogram->setMaximumHeight(240);
    m_histogram->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    vbox(this, {m_guide, m_arrow, m_form, {m_histogram, 100}, m_rule, Stretch{1}},
         {.margins = {12, 8, 12, 8}, .spacing = 4});
    connect(&editor, &ModelEditor::changed, this, &VariablePanel::refresh);
    connect(&canvas, &ModelCanvas::selectionChanged, this, &VariablePanel::refresh);
    refresh();
}

void VariablePanel::addIdentity()
{
    m_role = paragraph({}, TextStyle::Muted);
    m_form->addWide(m_role);
    m_name = m_form->addText(
        {"name", tr("Name"), tr("The equations and the table follow a new name.")},
        [this](const QString& text) {
            return m_canvas.edit(tr("Rename"), [id = m_id.value_or(VariableId()),
                                                name = text.toStdString()](Project project) {
                return renameVariable(std::move(project), id, name);
            });
        });
    m_form->addWide(m_wording);
    m_label = m_form->addText(
        {"label", tr("Meaning"), tr("What the variable stands for, in a few words.")},
        [this](const QString& text) {
            m_editor.change(tr("Describe variable"), m_id.value_or(VariableId()),
                            [words = text.trimmed().toStdString()](ProjectVariable& variable) {
                                variable.label = words;
                            });
            return Result<void>();
        });
    m_label->setPlaceholderText(tr("optional"));
    m_kind = m_form->addChoice(
        {"kind", tr("Kind"), tr("The values that it takes. The equation is rewritten to match.")},
        DataWords::kinds(), [this](int index) {
            m_canvas.attempt(tr("Change kind"), [id = *m_id, index](Project project) {
                return changeKind(std::move(project), id, static_cast<ValueKind>(index));
            });
        });
    m_levels = m_form->addText({"levels", tr("Levels"),
                                tr("Names for the values 0, 1, 2 and so on, with commas between "
                                   "them.")},
                               [this](const QString& text) { return nameLevels(text); });
    m_favourable = m_form->addChoice(
        {"favourable", tr("Wanted"), tr("The favourable level, which recourse aims at.")}, {},
        [this](int index) {
            if (index == 0) {
                m_canvas.attempt(tr("Change wanted outcome"), swapFavourableLevel);
                refresh();
            }
        });
}

void VariablePanel::addEquation()
{
    m_equation->setObjectName("equation");
    m_equation->setAccessibleName(tr("Equation"));
    m_equation->setToolTip(tip(tr("How the variable follows from its causes, with one noise term "
                                  "such as normal(0, 1) or bernoulli(p).")));
    m_error = paragraph({}, TextStyle::Error);
    m_error->setObjectName("equationError");
    m_origin = paragraph({}, TextStyle::Muted);
    m_origin->setObjectName("equationOrigin");
    m_refit = new QPushButton(tr("Fit it from the table"));
    m_refit->setObjectName("refit");
    m_refit->setToolTip(tip(tr("Replace the typed equation by one that is fitted on the same "
                               "causes.")));
    m_form->addWide(m_baseline);
    m_form->addHeading(tr("Equation"));
    for (QWidget* part : std::initializer_list<QWidget*>{m_equation, m_error, m_origin, m_refit}) {
        m_form->addWide(part);
    }
    connect(m_equation, &EquationEdit::typed, this, &VariablePanel::applyEquation);
    connect(m_equation, &EquationEdit::left, &m_editor, &ModelEditor::endGesture);
    connect(m_refit, &QPushButton::clicked, this, [this] {
        m_editor.change(tr("Fit equation"), *m_id,
                        [](ProjectVariable& variable) { variable.fitted = true; });
    });
}

Result<void> VariablePanel::nameLevels(const QString& text)
{
    std::vector<std::string> names;
    for (const QString& name : text.trimmed().isEmpty() ? QStringList() : text.split(',')) {
        names.push_back(name.trimmed().toStdString());
    }
    return m_editor.apply(tr("Name levels"),
                          [id = m_id.value_or(VariableId()), names](Project project) {
                              return icr::nameLevels(std::move(project), id, names);
                          });
}

void VariablePanel::applyEquation()
{
    const QScopedValueRollback typing(m_typing, true);
    m_canvas.attempt(
        tr("Type equation"),
        [untyped = m_untyped, text = m_equation->utf8()](Project project) {
            // Whatever a half-typed equation did to the levels and the rule is taken back.
            if (ProjectVariable* variable = findVariable(project, untyped.id)) {
                variable->definition = untyped.definition;
                variable->rule = untyped.rule;
                variable->fitted = untyped.fitted;
            }
            return setEquation(std::move(project), untyped.id, text);
        },
        Merge::WithinGesture);
}

void VariablePanel::refresh()
{
    std::optional<VariableId> id = m_canvas.currentVariable();
    const ProjectVariable* variable = id ? findVariable(m_editor.project(), *id) : nullptr;
    id = variable != nullptr && m_canvas.sketch().find(*id) != nullptr ? id : std::nullopt;
    if (id != m_id) {
        m_form->revert();
        m_histogram->setPlaceholder({});
    }
    m_id = id;
    m_guide->setVisible(!m_arrow->refresh() && !id);
    m_form->setVisible(id.has_value());
    m_histogram->setVisible(id.has_value());
    m_rule->setVisible(id && !variable->latent &&
                       variable->definition.name != m_editor.project().outcome);
    if (id) {
        showDefinition(*variable);
        m_rule->setVariable(*id);
    }
    showHistogram();
}

void VariablePanel::showDefinition(const ProjectVariable& variable)
{
    const Project& project = m_editor.project();
    const SketchNode& node = *m_canvas.sketch().find(variable.id);
    const bool hasColumn = columnOf(project, variable) != nullptr;
    m_role->setText(variable.latent ? GraphLegend::explanation(GraphLegend::Symbol::Latent)
                    : project.outcome.empty()
                        ? tr("Mark the outcome to see what this variable is to it.")
                        : GraphLegend::explanation(static_cast<GraphLegend::Symbol>(node.role)));
    m_name->showValue(qt(node.name));
    m_label->showValue(qt(variable.label));
    m_wording->showVariable(variable);
    m_baseline->showVariable(variable);
    m_kind->setCurrentIndex(static_cast<int>(node.kind));
    for (int kind = 0; kind < m_kind->count(); ++kind) {
        const auto allowed = checkKind(project, variable.id, static_cast<ValueKind>(kind));
        setChoiceRefused(*m_kind, kind, allowed ? QString() : sentence(allowed.error()));
    }
    const QStringList levels = qtList(variable.definition.levels);
    QStringList codes;
    for (std::size_t code = 0; code < shapeOf(variable.definition).levelCount; ++code) {
        codes << QString::number(code);
    }
    m_levels->showValue(levels.join(", "));
    m_levels->setPlaceholderText(codes.join(", "));
    m_levels->setEnabled(!hasColumn);
    m_form->setShown(m_levels, hasLevels(node.kind));
    m_favourable->clear();
    m_favourable->addItems(levels.isEmpty() ? codes : levels);
    m_favourable->setCurrentIndex(1);
    m_form->setShown(m_favourable,
                     node.role == CausalRole::Outcome && node.kind == ValueKind::Binary);

    if (!m_typing) {
        m_untyped = variable;
        m_equation->showText(qt(variable.definition.equation));
    }
    m_equation->showRoles(m_canvas.sketch());
    m_equation->showErrors(node.error ? std::vector{*node.error} : std::vector<EquationError>());
    m_error->setText(node.error ? sentence({node.error->message}) : QString());
    // In a low window the form would squeeze a long message. The old minimum counts as a height.
    m_error->setMinimumHeight(0);
    m_error->setMinimumHeight(std::max(0, m_error->heightForWidth(m_form->width())));
    m_origin->setText(originOf(variable, node));
    m_form->setShown(m_error, node.error.has_value());
    m_form->setShown(m_origin, !m_origin->text().isEmpty());
    m_form->setShown(m_refit, hasColumn && !variable.fitted);
}

void VariablePanel::showHistogram()
{
    if (!m_id || !isVisible()) {
        m_sampling.abandon();
        return;
    }
    m_sampling.start(
        tr("Sampling the variable"),
        [project = m_editor.snapshot(), id = *m_id](JobControl& control) {
            return variableFigure(*project, id, control.stop());
        },
        [this](Result<Figure> figure) {
            if (figure) {
                m_histogram->setFigure(*std::move(figure));
            } else {
                m_histogram->setPlaceholder(
                    m_error->text().isEmpty() ? sentence(figure.error())
                                              : tr("Its values show once the equation is valid."));
            }
        });
}

void VariablePanel::showEvent(QShowEvent* /*event*/)
{
    showHistogram();
}

} // namespace icr::ui
