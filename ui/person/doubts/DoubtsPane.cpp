#include "ui/person/doubts/DoubtsPane.h"

#include "core/io/reports/DoubtCsv.h"
#include "core/project/editing/RivalGraphs.h"
#include "ui/charts/FigureView.h"
#include "ui/jobs/Counting.h"
#include "ui/person/doubts/DoubtFigures.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <QScrollArea>

namespace icr::ui {

DoubtsPane::DoubtsPane(PersonSession& session)
    : m_session(session), m_step(new QComboBox), m_robust(new QCheckBox(tr("Plan for all graphs"))),
      m_keepRival(new QPushButton(tr("Keep one under Model, Graph"))),
      m_chart(new FigureView(session.services())), m_job(session.services().jobs)
{
    setObjectName("whatIfWrong");
    m_chart->setObjectName("doubtChart");
    hbox(this, {{scrolling(makeList()), 42}, {m_chart, 58}}, {.margins = {8, 4, 4, 2}});
    connect(&session, &PersonSession::planChanged, this, &Pane::invalidate);
    connect(&session, &PersonSession::stateChanged, this, &Pane::invalidate);
    connect(&session.services().document, &Document::changed, this, &Pane::invalidate);
    connect(&session.services().document, &Document::replaced, this, [this] { m_chosen = false; });
    connect(m_step, &QComboBox::activated, this, &DoubtsPane::showChart);
    connect(m_robust, &QCheckBox::clicked, this, [this](bool on) {
        m_session.services().document.set(tr("switch planning for all graphs"), &Project::robust,
                                          on);
    });
    connect(m_keepRival, &QPushButton::clicked, this,
            [this] { emit m_session.services().navigator.pageRequested(Page::Model); });
}

QWidget* DoubtsPane::makeList()
{
    const std::array names{tr("A wrong arrow"), tr("A hidden cause"), tr("Partly followed"),
                           tr("Rival graphs")};
    m_step->setObjectName("doubtedStep");
    m_step->setAccessibleName(tr("The step that shares the hidden cause"));
    m_step->setToolTip(tip(m_step->accessibleName()));
    m_step->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_robust->setObjectName("robust");
    m_robust->setToolTip(
        tip(tr("Every plan must reach the target under each graph that the project keeps")));
    m_keepRival->setProperty("style", "link");
    auto* list = new QWidget;
    auto* column = new QVBoxLayout(list);
    column->setContentsMargins(0, 2, 6, 2);
    column->setSpacing(2);
    for (std::size_t at = 0; at < m_entries.size(); ++at) {
        auto& [choice, verdict] = m_entries[at] = {new QRadioButton(names[at]), paragraph()};
        QFont bold = choice->font();
        bold.setWeight(QFont::DemiBold);
        choice->setFont(bold);
        choice->setObjectName(QString("doubt%1").arg(at));
        verdict->setObjectName(QString("verdict%1").arg(at));
        verdict->setContentsMargins(22, 0, 0, 6);
        connect(choice, &QRadioButton::clicked, this, [this] {
            m_chosen = true;
            showChart();
        });
        column->addWidget(choice);
        column->addWidget(verdict);
        if (static_cast<DoubtKind>(at) == DoubtKind::Hidden) {
            column->addWidget(m_step);
        }
    }
    column->addWidget(m_keepRival, 0, Qt::AlignLeft);
    column->addWidget(m_robust, 0, Qt::AlignLeft);
    column->addStretch();
    return list;
}

void DoubtsPane::refresh()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    const std::shared_ptr<const Project> project = m_session.services().document.snapshot();
    const bool ready = shown && shown->source != PlanSource::Pending && !m_session.isStale() &&
                       shown->person == m_session.person();
    if (ready && m_plan && project == m_project && m_plan->question == shown->question &&
        m_plan->plan().action == shown->plan().action) {
        return;
    }
    m_job.abandon();
    m_doubts.reset();
    m_plan = ready ? shown : std::nullopt;
    m_project = project;
    if (!ready || shown->plan().action.empty()) {
        return showDoubts(ready ? tr("This plan changes nothing, so there is nothing to doubt.")
                                : tr("The doubts follow once there is a plan."));
    }
    showDoubts(tr("Fitting the other graphs and the hidden causes…"));
    m_job.start(
        tr("Doubting the plan"),
        [doubt = m_session.doubting()](JobControl& control) {
            return doubt(countingInto(control));
        },
        [this](Result<PlanDoubts> doubts) {
            if (!doubts) {
                return showDoubts(sentence(doubts.error()));
            }
            m_doubts = *std::move(doubts);
            showDoubts({});
        });
}

void DoubtsPane::showDoubts(const QString& instead)
{
    m_step->clear();
    if (m_doubts) {
        const Model& model = m_plan->person->model();
        const Vocabulary words = m_plan->person->words();
        const VariableNames names = words.names();
        const std::array verdicts{
            verdictOnArrows(*m_doubts, model, names), verdictOnHidden(*m_doubts, model, names),
            verdictOnFollowing(*m_doubts, model, names), verdictOnRivals(*m_doubts, model, names)};
        for (std::size_t at = 0; at < verdicts.size(); ++at) {
            m_entries[at].verdict->setText(qt(verdicts[at]));
        }
        for (const HiddenDoubt& hidden : m_doubts->hidden) {
            m_step->addItem(tr("Of the outcome and %1").arg(words.name(hidden.step)));
        }
        if (!m_chosen) {
            m_entries[static_cast<std::size_t>(weakestKind(*m_doubts))].choice->setChecked(true);
        }
    }
    for (const auto& [choice, verdict] : m_entries) {
        choice->setEnabled(m_doubts.has_value());
        verdict->setVisible(m_doubts.has_value());
    }
    const bool hasRivals = !rivalNames(*m_project).empty();
    m_robust->setVisible(hasRivals);
    m_robust->setChecked(m_project->robust);
    m_keepRival->setVisible(m_doubts && !hasRivals);
    m_step->hide();
    m_doubts ? showChart() : m_chart->setPlaceholder(instead);
}

void DoubtsPane::showChart()
{
    const PersonCase& person = *m_plan->person;
    const auto kind = static_cast<DoubtKind>(
        std::ranges::find_if(m_entries,
                             [](const Entry& entry) { return entry.choice->isChecked(); }) -
        m_entries.begin());
    m_step->setVisible(kind == DoubtKind::Hidden && m_step->count() > 1);
    if (kind == DoubtKind::Hidden && m_doubts->hidden.empty()) {
        return m_chart->setPlaceholder(tr("There is no hidden cause to chart."));
    }
    Figure figure =
        kind == DoubtKind::Arrow ? tornadoFigure(person, *m_doubts)
        : kind == DoubtKind::Hidden
            ? hiddenCauseFigure(person, *m_doubts,
                                m_doubts->hidden[static_cast<std::size_t>(m_step->currentIndex())])
        : kind == DoubtKind::Partly
            ? partlyFollowedFigure(person, *m_doubts)
            : rivalsFigure(person, *m_doubts, qt(nameOfOwnGraph(*m_project)), m_plan->target);
    if (isForSubpopulation(m_plan->method) && aimsAtImprovement(m_plan->method)) {
        figure.note =
            (figure.note + tr(" The chances are those of the person's subgroup.")).trimmed();
    }
    DoubtCsv csv(person.model());
    csv.add(person.row.value_or(0), m_plan->plan().action, *m_doubts);
    figure.csv = csv.str();
    m_chart->setFigure(std::move(figure));
}

} // namespace icr::ui
