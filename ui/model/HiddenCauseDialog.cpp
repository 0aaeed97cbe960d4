#include "ui/model/HiddenCauseDialog.h"

#include "core/fit/HiddenFit.h"
#include "core/project/document/Variables.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace icr::ui {

HiddenCauseDialog::HiddenCauseDialog(const ModelEditor& editor, ModelCanvas& canvas,
                                     const GraphSelection& subject)
    : QDialog(&canvas), m_project(editor.project()), m_canvas(canvas), m_form(new Form),
      m_status(new Banner)
{
    setWindowTitle(tr("Suppose a hidden cause"));
    setAttribute(Qt::WA_DeleteOnClose);
    std::set<VariableId> effects = subject.variables;
    for (const SketchEdge& edge : subject.edges) {
        effects.insert({edge.from, edge.to});
    }
    if (const auto latent = std::ranges::find_if(
            effects, [this](VariableId id) { return findVariable(m_project, id)->latent; });
        latent != effects.end()) {
        m_cause.latent = *latent;
        const std::vector<VariableId> own = effectsOf(m_project, *latent);
        effects = {own.begin(), own.end()};
    } else if (const ProjectVariable* outcome = findVariable(m_project, m_project.outcome);
               outcome != nullptr && effects.size() < 2) {
        effects.insert(outcome->id);
    }
    auto* more = new QComboBox;
    more->setObjectName("moreEffects");
    more->setPlaceholderText(tr("It also acts on…"));
    more->setAccessibleName(more->placeholderText());
    more->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    more->setMinimumContentsLength(20);
    std::vector<VariableId> others;
    for (const ProjectVariable& variable : m_project.variables) {
        if (effects.contains(variable.id)) {
            const auto known = variable.strengths.find(m_cause.latent.value_or(VariableId{}));
            addEffect(variable.id, known == variable.strengths.end() ? 0 : known->second);
        } else if (checkHiddenEffect(m_project, variable)) {
            more->addItem(Vocabulary(m_project).heading(Vocabulary(m_project).nodeOf(variable.id)));
            others.push_back(variable.id);
        }
    }
    connect(more, &QComboBox::activated, this, [this, more, others](int index) {
        if (const VariableId id = others[static_cast<std::size_t>(index)];
            !m_cause.strengths.contains(id)) {
            addEffect(id, 0);
        }
        more->setCurrentIndex(-1);
    });
    QPushButton* accept = primaryButton(tr("Suppose it"));
    accept->setObjectName("supposeHidden");
    auto* cancel = new QPushButton(tr("Cancel"));
    cancel->setAutoDefault(false);
    connect(accept, &QPushButton::clicked, this, &HiddenCauseDialog::suppose);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    QBoxLayout* buttons = hbox({more, Stretch{}, cancel, accept});
    vbox(
        this,
        {label(tr("How strong is the hidden cause?"), TextStyle::Title),
         paragraph(tr("No table can tell, so suppose it. With a correlation, 0.3 is modest and 0.7 "
                      "strong. With log-odds, 0.7 doubles the odds for each standard deviation of "
                      "the cause. A negative strength lowers the variable, and 0 leaves it out."),
                   TextStyle::Muted),
         {scrolling(m_form), 1},
         m_status,
         buttons},
        {.margins = {16, 14, 16, 12}});
    resize(560, 340);
}

void HiddenCauseDialog::addEffect(VariableId id, double strength)
{
    const Vocabulary words(m_project);
    const NodeId node = words.nodeOf(id);
    const ValueShape shape = shapeOf(findVariable(m_project, id)->definition);
    const bool levels = hasLevels(shape.kind);
    const QString what =
        shape.kind == ValueKind::Binary ? capitalized(words.event(node, 1)) : words.heading(node);
    const QString purpose =
        !levels ? tr("Its correlation with what the variable's other causes leave unexplained.")
        : shape.kind == ValueKind::Unordered
            ? tr("The log-odds of any level against the first, for each standard deviation.")
            : tr("The log-odds of a higher level, for each standard deviation.");
    m_cause.strengths[id] = strength;
    QDoubleSpinBox* box = m_form->addNumber(
        {"strength", what, purpose}, [this, id](double value) { m_cause.strengths[id] = value; });
    const QSignalBlocker quiet(box);
    const double most = levels ? strongestLogOdds : strongestCorrelation;
    box->setDecimals(2);
    box->setRange(-most, most);
    box->setSingleStep(0.1);
    box->setKeyboardTracking(true);
    box->setSuffix(levels ? tr(" log-odds") : tr(" correlation"));
    box->setValue(strength);
}

void HiddenCauseDialog::suppose()
{
    SupposedCause cause = m_cause;
    std::erase_if(cause.strengths, [](const auto& effect) { return effect.second == 0; });
    if (cause.strengths.size() < 2) {
        // An edge that is supposed to be harmless is still resolved by it.
        cause = m_cause;
    }
    const Result<void> done = m_canvas.edit(tr("Suppose a hidden cause"), [cause](Project project) {
        return supposeHidden(std::move(project), cause);
    });
    done ? accept() : m_status->say(Tone::Danger, sentence(done.error()));
}

} // namespace icr::ui
