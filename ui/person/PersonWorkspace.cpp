#include "ui/person/PersonWorkspace.h"

#include "ui/export/Saving.h"
#include "ui/jobs/Counting.h"
#include "ui/person/compare/ComparePane.h"
#include "ui/person/compare/MapPane.h"
#include "ui/person/doubts/DoubtsPane.h"
#include "ui/person/features/FeatureCards.h"
#include "ui/person/features/StepsColumn.h"
#include "ui/person/people/PeoplePane.h"
#include "ui/person/pins/PinDialog.h"
#include "ui/person/plan/ActionGraph.h"
#include "ui/person/plan/AimBar.h"
#include "ui/person/plan/PlanDocument.h"
#include "ui/person/plan/PlanNotices.h"
#include "ui/person/plan/Prospects.h"
#include "ui/person/plan/StoryCard.h"
#include "ui/person/search/AbductionView.h"
#include "ui/person/search/FrontView.h"
#include "ui/person/search/SearchPane.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Views.h"
#include "ui/widgets/Words.h"

#include "ui/person/applicants/ApplicantsPane.h"
#include <QAction>
#include <QBoxLayout>
#include <QScrollArea>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace icr::ui {
namespace {

/// Takes the room that is left, whatever a tab would like, so that nothing above it moves.
class TabCard : public QFrame {
public:
    explicit TabCard(QTabWidget& tabs)
    {
        setProperty("style", "card");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        setMinimumSize(420, 160);
        vbox(this, {&tabs}, {.margins = {3, 3, 3, 3}});
    }

    bool hasHeightForWidth() const override { return false; }
};

} // namespace

PersonWorkspace::PersonWorkspace(const Services& services)
    : Workspace(Page::Person), m_session(services), m_tabs(new QTabWidget),
      m_pinPlan(new QAction(icon("pin"), tr("Pin"), this)),
      m_exportPlan(new QAction(icon("export"), tr("Export this person's plan as PDF…"), this)),
      m_bar(new AimBar(m_session, {m_pinPlan, m_exportPlan})), m_steps(new StepsColumn(m_session)),
      m_prospects(new Prospects(m_session))
{
    auto* notices = new PlanNotices(m_session, *this);
    QBoxLayout* head = hbox({{new StoryCard(m_session), 11}, {notices, 9}});
    head->setContentsMargins(8, 8, 8, 0);
    addTabs();
    addActions();
    QSplitter* split =
        splitter("personColumns", Qt::Horizontal, m_steps, new TabCard(*m_tabs), {3100, 6900});
    split->setContentsMargins(8, 4, 8, 8);
    split->setChildrenCollapsible(false);
    vbox(this, {m_bar, head, {split, 1}}, {.margins = noMargins, .spacing = 0});

    connect(m_bar, &AimBar::boundUsed, notices, &PlanNotices::setBoundShown);
    connect(m_bar, &AimBar::runRequested, this, &PersonWorkspace::run);
    connect(&services.document, &Document::replaced, this, [this] {
        m_tabs->setCurrentIndex(0);
        m_playback.previewNextSearch();
    });
}

PersonWorkspace::~PersonWorkspace()
{
    // The views use the session, so they go first.
    m_tabs->disconnect(this);
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* PersonWorkspace::makePlanTab()
{
    m_front = frontToChooseOn(m_session, m_playback);
    m_abduction = new AbductionView(m_session);
    m_graph = new ActionGraph(m_session);
    QWidget* pictures = hboxWidget({{m_front, 1}, {m_abduction, 1}, {m_graph, 1}});
    m_abduction->hide();
    m_graph->hide();
    for (QWidget* part : {static_cast<QWidget*>(m_prospects), pictures}) {
        part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    }
    auto* tab = new QWidget;
    m_planParts =
        vbox(tab, {{m_prospects, 6}, {pictures, 5}}, {.margins = {2, 2, 4, 2}, .spacing = 4});
    return tab;
}

void PersonWorkspace::addTabs()
{
    // These scroll in a low window, where their charts would be crushed.
    const auto tall = [](QWidget* pane) {
        pane->setMinimumHeight(350);
        return scrolling(pane);
    };
    m_tabs->setObjectName("personTabs");
    addView(*m_tabs, "front", makePlanTab(), tr("What it brings"),
            tr("The plan beside the usual advice, and the trade-off between cost and confidence"));
    addView(*m_tabs, "map",
            tall(hboxWidget({{new ActionGraph(m_session), 1}, {new MapPane(m_session), 1}},
                            {.margins = {2, 4, 2, 0}})),
            tr("Why it works"),
            tr("What the plan does to the graph, and a map of the real chance and the classifier's "
               "boundary"));
    addView(*m_tabs, "compare", scrolling(new ComparePane(m_session)), tr("Compare"),
            tr("The five methods, other ways to the target, and your pinned plans"));
    addView(*m_tabs, "doubts", new DoubtsPane(m_session), tr("What if we are wrong?"),
            tr("The plan under a wrong arrow, a hidden cause, half the effort or a rival graph"));

    addView(*m_tabs, "search", new SearchPane(m_session, m_playback), tr("Search"),
            tr("NSGA-II: its settings, a replay of its generations, and the runs before"));
    addPeopleTabs();
    connect(m_tabs, &QTabWidget::currentChanged, this, [this](int tab) {
        // The others need the width.
        m_steps->setVisible(
            QStringList{"front", "map", "doubts"}.contains(viewAt(*m_tabs->tabBar(), tab)));
        // The first tab is for choosing on the finished front.
        if (tab == 0) {
            m_playback.showPhase(std::nullopt);
            m_playback.seek(m_playback.frameCount());
        }
    });
}

void PersonWorkspace::addPeopleTabs()
{
    auto* people = new PeoplePane(m_session);
    auto* applicants = new ApplicantsPane(m_session);
    PeopleSource* source = &applicants->source();
    const Document* document = &m_session.services().document;
    addView(*m_tabs, "people", people, tr("People"),
            tr("Pick someone else, type a person in, or open a file of people"));
    addView(*m_tabs, "file", applicants, tr("From a file"),
            tr("The plans and letters of the people in a file"));
    m_tabs->setTabVisible(m_tabs->indexOf(applicants), false);
    m_openPeople->setEnabled(false);
    connect(document, &Document::changed, this,
            [this, document] { m_openPeople->setEnabled(!document->project().outcome.empty()); });
    connect(people, &PeoplePane::fileRequested, source, &PeopleSource::choose);
    connect(m_openPeople, &QAction::triggered, source, &PeopleSource::choose);
    connect(applicants, &ApplicantsPane::personOpened, this,
            [this] { m_tabs->setCurrentIndex(0); });
    connect(source, &PeopleSource::changed, this, [this, applicants, source] {
        m_tabs->setCurrentIndex(0);
        m_tabs->setTabVisible(m_tabs->indexOf(applicants), source->isOpen());
        if (source->isOpen()) {
            m_tabs->setCurrentWidget(applicants);
            emit m_session.services().navigator.pageRequested(Page::Person);
        }
    });
}

void PersonWorkspace::addActions()
{
    m_exportPlan->setIconText(tr("PDF"));
    m_pinPlan->setObjectName("pinPlan");
    m_pinPlan->setToolTip(
        tip(tr("Keep this plan with the project, with a name and a note. Compare shows it.")));
    const auto followPlan = [this] {
        m_exportPlan->setEnabled(m_session.shown() &&
                                 m_session.shown()->source != PlanSource::Pending &&
                                 !m_session.isStale() && m_session.run().recourse() != nullptr);
        m_pinPlan->setEnabled(m_exportPlan->isEnabled());
    };
    followPlan();
    connect(&m_session, &PersonSession::planChanged, this, followPlan);
    connect(&m_session, &PersonSession::stateChanged, this, followPlan);
    connect(m_pinPlan, &QAction::triggered, this, [this] { pinShownPlan(m_session, *this); });
    connect(m_exportPlan, &QAction::triggered, this, &PersonWorkspace::exportShownPlan);
}

void PersonWorkspace::exportShownPlan()
{
    const ShownPlan shown = *m_session.shown();
    askForFile(
        m_session.services(), *this, planArtwork(shown).title, "pdf",
        [this, shown, doubt = m_session.doubting()](const QString& path) {
            m_exports.remove_if([](const JobSlot& slot) { return !slot.isRunning(); });
            m_exports.emplace_back(m_session.services().jobs)
                .start(
                    tr("Finding the plan's weakest point"),
                    [doubt](JobControl& control) { return doubt(countingInto(control)); },
                    [this, shown, path](const Result<PlanDoubts>& doubts) {
                        if (doubts || doubts.error().kind != ErrorKind::Cancelled) {
                            saveInBackground(
                                m_session.services(), *window(), path,
                                renderFile(
                                    planArtwork(doubts ? withWeakestPoint(shown, *doubts) : shown),
                                    FileFormat::Pdf));
                        }
                    });
        });
}

void PersonWorkspace::guide(const Guidance& guidance)
{
    const bool showsFront =
        guidance.showsFront && guidance.abduction.empty() && !guidance.isExercise;
    m_session.withholdAdvice(guidance.isExercise);
    m_front->setVisible(showsFront);
    m_abduction->setVariable(guidance.abduction);
    m_abduction->setVisible(!guidance.abduction.empty());
    m_graph->setVisible(guidance.highlight == m_graph->objectName() ||
                        (!showsFront && guidance.abduction.empty()));
    m_steps->cards().setManner(
        {guidance.isExercise, guidance.highlight.startsWith("feature"), guidance.holdsRules});
    m_steps->setExercise(guidance.isExercise, guidance.holdsRules);
    m_prospects->setComparing(guidance.showsOtherAdvice && !guidance.isExercise);
    m_prospects->setTruth(guidance.truth);
    m_bar->setVisible(!guidance.isExercise || guidance.needsAims);
    m_bar->showMore(guidance.needsAims);
    m_tabs->tabBar()->setVisible(!guidance.isExercise);
    if (guidance.isExercise ||
        (!guidance.highlight.isEmpty() &&
         m_tabs->widget(0)->findChild<QWidget*>(guidance.highlight) != nullptr)) {
        m_tabs->setCurrentIndex(0);
    }
}

void PersonWorkspace::resizeEvent(QResizeEvent* /*event*/)
{
    // By the window, so that a lesson's bar does not turn it round as it grows.
    const bool isLow = window()->height() < 690 * m_session.services().theme.look().scale;
    m_planParts->setDirection(isLow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    m_planParts->setStretch(0, isLow ? 9 : 6);
}

bool PersonWorkspace::run()
{
    Document& document = m_session.services().document;
    m_playback.previewNextSearch();
    document.scenario() ? m_session.search() : document.prepareScenario();
    return true;
}

void PersonWorkspace::showEvent(QShowEvent* /*event*/)
{
    if (!std::exchange(m_watching, true)) {
        m_session.watch();
    }
}

void PersonWorkspace::hideEvent(QHideEvent* /*event*/)
{
    if (std::exchange(m_watching, false)) {
        m_session.unwatch();
    }
}

} // namespace icr::ui
