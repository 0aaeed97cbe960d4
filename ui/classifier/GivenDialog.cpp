#include "ui/classifier/GivenDialog.h"
#include "core/base/DiagnosticWords.h"
#include "core/project/editing/ModelMatching.h"
#include "core/project/fitting/HeldColumns.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/QuestionList.h"
#include "ui/widgets/Words.h"

namespace icr::ui {

struct GivenDialog::Trial {
    Project project;
    ClassifierQuality quality;
    double threshold = 0;
    std::size_t people = 0;
    std::size_t rejected = 0;
    std::optional<std::string> doubt;
    std::vector<Diagnostic> notes;
    std::vector<Diagnostic> diagnostics;
};

GivenDialog::GivenDialog(const Services& services, QWidget& parent, const Heading& heading)
    : QDialog(&parent), m_services(services), m_project(services.document.snapshot()),
      m_settings(m_project->classifier), m_job(services.jobs), m_form(new Form),
      m_questions(new QuestionList), m_verdict(new Banner), m_use(primaryButton(heading.button))
{
    setWindowTitle(heading.title);
    setAttribute(Qt::WA_DeleteOnClose);
    m_verdict->setObjectName("trial");
    m_verdict->setMinimumHeight(64);
    m_use->setObjectName("useClassifier");
    auto* cancel = new QPushButton(tr("Cancel"));
    cancel->setAutoDefault(false);
    m_use->setAutoDefault(false);

    m_column =
        vbox(this,
             {label(heading.title, TextStyle::Title), paragraph(heading.purpose, TextStyle::Muted),
              m_form, m_questions, m_verdict, hbox({Stretch{}, cancel, m_use})},
             {.margins = {14, 12, 14, 12}});
    resize(QSize(680, 600).boundedTo(parent.window()->size() - QSize(60, 40)));

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(&services.document, &Document::changed, this, &QDialog::reject);
    connect(m_questions, &QuestionList::answered, this, &GivenDialog::answer);
    connect(m_use, &QPushButton::clicked, this, &GivenDialog::use);
}

void GivenDialog::use()
{
    m_isWanted = true;
    if (m_ready) {
        Project after = *m_ready;
        after.classifier = kept(after.classifier);
        disconnect(&m_services.document, nullptr, this, nullptr);
        m_services.document.apply(tr("Change classifier"), std::move(after));
        accept();
    }
}

void GivenDialog::addBody(QWidget* body)
{
    m_column->insertWidget(m_column->indexOf(m_form), body, 1);
}

void GivenDialog::addThreshold()
{
    m_threshold = m_form->addText(
        {"givenThreshold", tr("Accepted from"),
         tr("The lowest chance of the favourable outcome that is accepted. If this is empty, it is "
            "set to reject as many people as have the unfavourable outcome.")},
        [this](const QString& text) -> Result<void> {
            const auto value = optionalNumberIn(text);
            ICR_TRY(value);
            ICR_TRY(validate(ClassifierSettings{.threshold = *value}));
            m_settings.threshold = *value;
            m_threshold->showNumber(*value);
            tryOut();
            return {};
        });
    m_threshold->showNumber(m_settings.threshold);
    m_threshold->setPlaceholderText(tr("automatic"));
}

void GivenDialog::refuse(const QString& reason)
{
    m_job.abandon();
    m_ready.reset();
    m_use->setEnabled(false);
    m_verdict->say(Tone::Info, reason);
}

void GivenDialog::tryOut()
{
    // The button stays as it is, since a click on it starts the trial of a field that was edited.
    m_ready.reset();
    m_isWanted = false;
    m_verdict->say(Tone::Info, tr("Trying it on the people…"));
    Project candidate = *m_project;
    candidate.classifier = m_settings;
    m_job.start(
        tr("Trying the classifier"),
        [candidate, review = review(), answers = m_answers](JobControl& control) -> Result<Trial> {
            auto held = holdColumns(candidate, control.stop());
            Inquiry inquiry(answers);
            if (held && review) {
                held = review(*std::move(held), inquiry, control.stop());
            }
            ICR_TRY(held);
            // Nobody is advised here, so the other models that prove a step are not drawn.
            Project unproven = *held;
            unproven.provenSteps = false;
            return prepare(unproven, control.stop()).map([&](const Scenario& scenario) {
                return Trial{*held,
                             scenario.quality,
                             scenario.context.threshold,
                             scenario.heldOutCount(),
                             scenario.rejectedCount(),
                             doubtOfMatch(*held, scenario),
                             notesOnInputs(*held, scenario.context.model),
                             inquiry.diagnostics()};
            });
        },
        [this](const Result<Trial>& trial) { showTrial(trial); });
}

void GivenDialog::showTrial(const Result<Trial>& trial)
{
    m_questions->setQuestions(trial ? trial->diagnostics : std::vector<Diagnostic>());
    m_use->setEnabled(trial && std::ranges::none_of(trial->diagnostics, &Diagnostic::isOpen));
    if (!trial) {
        return m_verdict->say(Tone::Danger, sentence(trial.error()));
    }
    if (!m_use->isEnabled()) {
        return m_verdict->say(Tone::Info,
                              tr("The scores depend on your answer, so give it first."));
    }
    m_ready = std::make_shared<const Project>(trial->project);
    if (m_isWanted && !trial->doubt) {
        return use();
    }
    if (m_threshold != nullptr && !m_settings.threshold) {
        m_threshold->setPlaceholderText(tr("automatic: %1").arg(number(trial->threshold, 3)));
    }
    const std::optional<double> auc = trial->quality.auc;
    QStringList lines{
        tr("On %L1 people it is right for %2%3, and rejects %4.")
            .arg(trial->people)
            .arg(percent(trial->quality.accuracy, 0),
                 auc ? tr(", with an AUC of %1").arg(fixed(*auc, 2)) : "",
                 percent(static_cast<double>(trial->rejected) / static_cast<double>(trial->people),
                         0))};
    lines << qtList(describeNotes(trial->diagnostics));
    if (trial->doubt) {
        lines << qt(*trial->doubt);
    }
    constexpr std::size_t mostNotes = 4;
    for (const Diagnostic& note :
         std::span(trial->notes).first(std::min(trial->notes.size(), mostNotes))) {
        lines << qt(describe(note));
    }
    m_verdict->say(trial->doubt ? Tone::Warning : Tone::Good, lines.join(' '));
}

} // namespace icr::ui
