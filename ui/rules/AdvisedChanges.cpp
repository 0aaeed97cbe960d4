#include "ui/rules/AdvisedChanges.h"

#include "ui/widgets/Banner.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace icr::ui {

AdvisedChanges::AdvisedChanges(const Services& services)
    : m_services(services), m_list(new QListWidget), m_state(paragraph({}, TextStyle::Muted)),
      m_strike(new QPushButton(tr("Strike the ticked ones"))), m_aim(new Banner),
      m_job(services.jobs)
{
    m_list->setObjectName("advisedChanges");
    m_list->setAccessibleName(tr("Changes that would be advised"));
    m_list->setWordWrap(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setSpacing(2);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_strike->setObjectName("strikeChanges");
    m_strike->setAutoDefault(false);
    m_aim->setObjectName("reachableAim");
    setFixedWidth(300);
    vbox(this,
         {label(tr("ICR would advise"), TextStyle::Heading), m_state, {m_list, 1}, m_strike, m_aim},
         {.margins = noMargins});

    connect(m_list, &QListWidget::itemChanged, this, [this] {
        bool any = false;
        for (int row = 0; row < m_list->count(); ++row) {
            any = any || m_list->item(row)->checkState() == Qt::Checked;
        }
        m_strike->setEnabled(any && m_survey);
    });
    connect(m_strike, &QPushButton::clicked, this, &AdvisedChanges::strikeChosen);
    connect(&services.document, &Document::scenarioChanged, this, &AdvisedChanges::survey);
    connect(&services.document, &Document::changed, this, &AdvisedChanges::showAim);
    survey();
}

void AdvisedChanges::survey()
{
    m_survey.reset();
    m_job.abandon();
    if (const auto scenario = m_services.document.scenario()) {
        m_job.start(
            tr("Trying the rules on some rejected people"),
            [scenario](JobControl& control) -> Result<Survey> {
                Survey found = surveyAdvice(*scenario, control.stop());
                return control.stopped() ? failAsCancelled() : Result<Survey>(std::move(found));
            },
            [this](const Result<Survey>& found) {
                m_survey = found ? std::optional(*found) : std::nullopt;
                list();
            });
    }
    list();
}

void AdvisedChanges::list()
{
    const Document& document = m_services.document;
    m_list->setEnabled(m_survey.has_value());
    m_strike->setEnabled(false);
    showAim();
    if (!m_survey) {
        return m_state->setText(m_job.isRunning() || document.isPreparing()
                                    ? tr("Trying the rules…")
                                    : tr("The list comes once the project can be run."));
    }
    m_state->setText(
        m_survey->tried == 0 ? tr("Nobody is rejected.")
        : m_survey->changes.empty()
            ? tr("No change: none is shown to help.")
            : tr("Data cannot tell a lever from an effect or "
                 "from the past. Tick what makes no sense, and limit what goes too far."));
    m_list->clear();
    const Vocabulary words(document.project());
    for (const AdvisableChange& change : m_survey->changes) {
        std::vector<std::string> levels;
        std::ranges::transform(words.levels(change.node), std::back_inserter(levels),
                               &QString::toStdString);
        const QString text =
            capitalized(qt(describe(change, document.scenario()->context.model,
                                    words.name(change.node).toStdString(), levels)));
        auto* item = new QListWidgetItem(
            tr("%1 (helps %2 of %3)")
                .arg(text, QString::number(change.helped), QString::number(m_survey->tried)),
            m_list);
        item->setToolTip(tip(item->text()));
        item->setCheckState(Qt::Unchecked);
    }
}

void AdvisedChanges::showAim()
{
    if (!m_survey || m_survey->changes.empty()) {
        return m_aim->clear();
    }
    Document& document = m_services.document;
    Project aimed = document.project();
    takeAim(aimed, *m_survey);
    const bool isOwn = aimed.aim == document.project().aim &&
                       (aimed.aim || aimed.target == document.project().target);
    m_aim->say(Tone::Info, qt(isOwn ? explainAim(*m_survey) : describeReach(*m_survey) + '.'));
    if (!isOwn) {
        m_aim->offer(tr("Aim at it"), [&document, survey = *m_survey] {
            document.edit(tr("change the aim"),
                          [&](Project& project) { takeAim(project, survey); });
        });
    }
}

void AdvisedChanges::strikeChosen()
{
    // The edit starts another survey, which disables the button that has the focus.
    setFocus();
    const Survey found = m_survey.value();
    m_services.document.edit(tr("Strike changes"), [&](Project& project) {
        std::set<NodeId> struck;
        for (int row = 0; const AdvisableChange& change : found.changes) {
            if (m_list->item(row++)->checkState() == Qt::Checked) {
                project.variables[indexOf(change.node)].rule.change =
                    struck.insert(change.node).second ? permissionWithout(change, found)
                                                      : Permission::Locked;
            }
        }
    });
}

} // namespace icr::ui
