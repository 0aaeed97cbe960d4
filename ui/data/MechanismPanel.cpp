#include "ui/data/MechanismPanel.h"

#include "core/project/document/Variables.h"
#include "core/project/editing/KindEdits.h"
#include "core/project/fitting/FitProject.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QKeyEvent>
#include <QPlainTextEdit>

namespace icr::ui {
namespace {

constexpr int mostLines = 4;

/// What the codes of the variables in an equation stand for, where that is not plain.
QString codesIn(const Project& project, const ProjectVariable& variable)
{
    std::vector<VariableId> ids = parentsOf(project, variable);
    ids.insert(ids.begin(), variable.id);
    const Vocabulary words(project);
    QStringList keys;
    for (const VariableId id : ids) {
        const VariableDefinition& named = findVariable(project, id)->definition;
        QStringList codes;
        bool plain = true;
        for (const std::string& level : named.levels) {
            plain = plain && level == std::to_string(codes.size());
            codes << QString("%1 for “%2”")
                         .arg(codes.size())
                         .arg(words.level(words.nodeOf(id), static_cast<double>(codes.size())));
        }
        if (!plain && named.name == project.outcome) {
            codes.back() += MechanismPanel::tr(", which is the favourable outcome");
        }
        if (!plain) {
            keys << MechanismPanel::tr("%1 is coded %2").arg(qt(named.name), codes.join(", "));
        }
    }
    return keys.isEmpty() ? QString()
                          : MechanismPanel::tr("In the equation, %1.").arg(keys.join("; "));
}

} // namespace

MechanismPanel::MechanismPanel(const Services& services)
    : m_services(services), m_title(paragraph({}, TextStyle::Lead)),
      m_forms(new QButtonGroup(this)), m_equation(new QPlainTextEdit),
      m_apply(primaryButton(tr("Use my equation"))), m_codes(new ElidedLabel(TextStyle::Muted)),
      m_error(paragraph({}, TextStyle::Error)), m_refit(services.jobs)
{
    auto* top = new QHBoxLayout;
    top->setSpacing(4);
    top->addWidget(m_title, 1);
    const QStringList purposes{
        tr("Fit curves, interactions, a log scale or a changing spread wherever the table clearly "
           "asks for them."),
        tr("Fit a straight line for each cause. The figure is its held-out score."),
        tr("Fit a penalised spline for each cause that is a number or a scale. The figure is its "
           "held-out score.")};
    for (int choice = 0; choice < purposes.size(); ++choice) {
        auto* button = new QPushButton;
        button->setObjectName(QString("form%1").arg(choice));
        button->setCheckable(true);
        button->setToolTip(tip(purposes[choice]));
        m_forms->addButton(button, choice);
        top->addWidget(button);
    }
    m_forms->setExclusive(false);
    m_equation->setObjectName("dataEquation");
    m_equation->setAccessibleName(tr("Equation"));
    m_equation->setToolTip(tip(tr("Type over it and press Enter to use an equation of your own.")));
    m_equation->setFont(fixedTypeface(12));
    m_equation->setTabChangesFocus(true);
    m_equation->installEventFilter(this);
    m_error->setObjectName("dataEquationError");
    QBoxLayout* middle = hbox({{m_equation, 1}, {m_apply, 0, Qt::AlignTop}});
    vbox(this, {top, middle, m_codes, m_error}, {.margins = {6, 2, 4, 2}, .spacing = 5});
    m_error->hide();

    connect(m_forms, &QButtonGroup::idClicked, this,
            [this](int choice) { refit(static_cast<MechanismChoice>(choice)); });
    connect(m_apply, &QPushButton::clicked, this, &MechanismPanel::applyTyped);
    connect(m_equation, &QPlainTextEdit::textChanged, this, [this] {
        m_apply->setVisible(m_equation->toPlainText() != m_shownEquation);
        m_error->hide();
    });
    connect(m_equation->document()->documentLayout(),
            &QAbstractTextDocumentLayout::documentSizeChanged, this, &MechanismPanel::fitHeight,
            Qt::QueuedConnection);
    connect(&services.document, &Document::replaced, this, [this] { m_refit.abandon(); });
    connect(&services.document, &Document::changed, this, &MechanismPanel::refresh);
    m_apply->hide();
    fitHeight();
}

const ProjectVariable* MechanismPanel::variable() const
{
    return m_id ? findVariable(m_services.document.project(), *m_id) : nullptr;
}

void MechanismPanel::showVariable(std::optional<VariableId> id, const MechanismCheck* check)
{
    if (std::exchange(m_id, id) != id) {
        m_shownEquation.clear();
        m_equation->clear();
    }
    m_linearScore = check != nullptr ? check->linearScore : std::nullopt;
    m_smoothScore = check != nullptr ? check->smoothScore : std::nullopt;
    refresh();
}

void MechanismPanel::refresh()
{
    const ProjectVariable* shown = variable();
    setEnabled(shown != nullptr);
    if (shown == nullptr) {
        return;
    }
    const QString name = qt(shown->definition.name);
    const Vocabulary words(m_services.document.project());
    const NodeId node = words.nodeOf(shown->id);
    m_title->setText(words.name(node) == name ? words.heading(node)
                                              : words.heading(node) + " · " + name);
    if (const QString text = qt(shown->definition.equation); text != m_shownEquation) {
        m_shownEquation = text;
        m_equation->setPlainText(text);
    }
    const QString codes = codesIn(m_services.document.project(), *shown);
    m_codes->setFullText(codes);
    m_codes->setVisible(!codes.isEmpty());
    showForms(*shown);
}

void MechanismPanel::showForms(const ProjectVariable& variable)
{
    const Project& project = m_services.document.project();
    const std::vector<VariableId> parents = parentsOf(project, variable);
    const bool canBend = std::ranges::any_of(parents, [&](VariableId id) {
        const Column* column = columnOf(project, *findVariable(project, id));
        return column != nullptr && column->kind != ValueKind::Binary &&
               column->kind != ValueKind::Unordered;
    });
    const auto scored = [](const QString& name, std::optional<double> score) {
        return score ? QString("%1  %2").arg(name, fixed(*score, 3)) : name;
    };
    const QStringList names{canBend || variable.fitted ? tr("Automatic") : tr("Fit from the table"),
                            scored(tr("Linear"), m_linearScore),
                            scored(tr("Smooth"), m_smoothScore)};
    for (int choice = 0; choice < names.size(); ++choice) {
        QAbstractButton* button = m_forms->button(choice);
        button->setText(names[choice]);
        button->setChecked(variable.fitted && static_cast<int>(variable.mechanism) == choice);
        button->setEnabled(!m_refit.isRunning());
        button->setVisible(columnOf(project, variable) != nullptr &&
                           (canBend || (choice == 0 && !variable.fitted)));
    }
}

void MechanismPanel::fitHeight()
{
    const int lines =
        std::clamp(static_cast<int>(m_equation->document()->size().height()), 1, mostLines);
    m_equation->setFixedHeight(lines * m_equation->fontMetrics().lineSpacing() + 20);
}

void MechanismPanel::refit(MechanismChoice choice)
{
    const auto base = m_services.document.snapshot();
    const VariableId id = *m_id;
    m_refit.start(
        tr("Refitting the equation"),
        [base, id, choice](JobControl& control) {
            Project project = *base;
            findVariable(project, id)->mechanism = choice;
            return refitVariables(std::move(project), std::array{id}, {.stop = control.stop()});
        },
        [this, base, id](Result<Project> fitted) {
            // Edits that were made meanwhile stay, unless the fit no longer suits them.
            Project project = m_services.document.project();
            ProjectVariable* now = findVariable(project, id);
            if (fitted && (now == nullptr || project.table != base->table ||
                           now->definition != findVariable(*base, id)->definition)) {
                fitted = fail("the variable was changed while it was being fitted");
            }
            if (fitted) {
                const ProjectVariable& result = *findVariable(*fitted, id);
                now->definition = result.definition;
                now->mechanism = result.mechanism;
                now->fitted = true;
                m_services.document.apply(tr("Refit %1").arg(qt(result.definition.name)),
                                          std::move(project));
            }
            refresh();
            m_error->setText(fitted ? QString() : sentence(fitted.error()));
            m_error->setVisible(!fitted);
        });
    refresh();
}

void MechanismPanel::applyTyped()
{
    const QString text = m_equation->toPlainText().trimmed();
    if (variable() == nullptr || text == m_shownEquation) {
        return m_equation->setPlainText(m_shownEquation);
    }
    const Project& before = m_services.document.project();
    Project project = setEquation(before, *m_id, text.toStdString());
    if (const auto model = buildModel(project); !model && buildModel(before)) {
        m_error->setText(sentence(model.error()));
        return m_error->show();
    }
    m_services.document.apply(tr("Type the equation of %1").arg(qt(variable()->definition.name)),
                              std::move(project));
}

bool MechanismPanel::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        applyTyped();
    } else if (key == Qt::Key_Escape) {
        m_equation->setPlainText(m_shownEquation);
    } else {
        return QWidget::eventFilter(watched, event);
    }
    return true;
}

} // namespace icr::ui
