#include "ui/person/PersonWorkspace.h"

#include "ui/export/Saving.h"
#include "ui/jobs/Counting.h"
#include "ui/person/compare/AlternativesPane.h"
#include "ui/person/compare/MapPane.h"
#include "ui/person/compare/MethodsPane.h"
#include "ui/person/doubts/DoubtsPane.h"
#include "ui/person/features/FeatureCards.h"
#include "ui/person/people/PeoplePane.h"
#include "ui/person/pins/PinDialog.h"
#include "ui/person/pins/PinsPane.h"
#include "ui/person/plan/ActionGraph.h"
#include "ui/person/plan/AimBar.h"
#include "ui/person/plan/PlanExport.h"
#include "ui/person/plan/PlanNotices.h"
#include "ui/person/plan/PlanSummary.h"
#include "ui/person/search/AbductionView.h"
#include "ui/person/search/FrontView.h"
#include "ui/person/search/SearchPane.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Views.h"
#include "ui/widgets/Words.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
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
      m_showCards(new QAction(icon("settings"), tr("Show the features"), this)),
      m_tallTabs(new QAction(icon("graph-fit"), tr("Give the tabs the whole height"), this)),
      m_summary(new PlanSummary(m_session)), m_summaryAbove(new QWidget),
      m_summaryTab(new QWidget(this))
{
    auto* bar = new AimBar(m_session);
    auto* results = new QWidget;
    auto* notices = new PlanNotices(m_session, *results);
    vbox(m_summaryAbove, {m_summary}, {.margins = noMargins});
    vbox(m_summaryTab, {}, {.margins = noMargins});
    m_summaryTab->hide();
    vbox(results, {m_summaryAbove, notices, {new TabCard(*m_tabs), 1}}, {.margins = noMargins});
    addTabs();
    addCorner();

    QSplitter* split = splitter("personSplit", Qt::Horizontal, makeCards(), results, {2600, 7400});
    split->setContentsMargins(8, 8, 8, 8);
    split->setChildrenCollapsible(false);
    vbox(this, {bar, {split, 1}}, {.margins = noMargins, .spacing = 0});

    connect(bar, &AimBar::boundUsed, notices, &PlanNotices::setBoundShown);
    connect(bar, &AimBar::runRequested, this, &PersonWorkspace::run);
    connect(bar, &AimBar::peopleRequested, this,
            [this] { m_tabs->setCurrentIndex(m_tabs->count() - 1); });
    connect(&services.document, &Document::replaced, this, [this] {
        m_tabs->setCurrentIndex(0);
        m_playback.previewNextSearch();
    });
}

PersonWorkspace::~PersonWorkspace()
{
    // The views use the session, so they go first.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void PersonWorkspace::addTabs()
{
    auto* overview = new QSplitter;
    overview->setObjectName("overviewSplit");
    overview->setContentsMargins(4, 4, 4, 2);
    m_front = new FrontView(m_session, m_playback, "front");
    overview->addWidget(m_front);
    m_abduction = new AbductionView(m_session);
    overview->addWidget(m_abduction);
    overview->addWidget(new ActionGraph(m_session));
    overview->setSizes({4500, 4500, 5500});
    m_abduction->hide();
    m_tabs->setObjectName("personTabs");
    addView(*m_tabs, "front", overview, tr("Front and graph"),
            tr("The trade-off between cost and confidence, and what the action does"));
    // These scroll in a low window, where their charts would be crushed.
    const auto tall = [](QWidget* pane) {
        pane->setMinimumHeight(350);
        return scrolling(pane);
    };
    addView(*m_tabs, "methods", tall(new MethodsPane(m_session)), tr("Five methods"),
            tr("All methods side by side, and how they change with the target"));
    addView(*m_tabs, "map", tall(new MapPane(m_session)), tr("Map"),
            tr("Improvement and the classifier's boundary over two features"));
    addView(*m_tabs, "alternatives", tall(new AlternativesPane(m_session)), tr("Alternatives"),
            tr("Plans that use other variables"));
    addView(*m_tabs, "doubts", new DoubtsPane(m_session), tr("What if we are wrong?"),
            tr("The plan under a wrong arrow, a hidden cause, half the effort or a rival graph"));
    addView(*m_tabs, "search", new SearchPane(m_session, m_playback), tr("NSGA-II"),
            tr("The search's settings, and a replay of its generations"));
    auto* pins = new PinsPane(m_session);
    addView(*m_tabs, "pinned", pins, tr("Pinned"),
            tr("The plans that you have pinned, side by side"));
    const Document& document = m_session.services().document;
    const auto followPins = [this, pins, &document] {
        const std::size_t count = document.notebook().pins.size();
        const int tab = m_tabs->indexOf(pins);
        m_tabs->setTabText(tab, count == 0 ? tr("Pinned") : tr("Pinned (%1)").arg(count));
        // It stays after the last plan is removed, since it offers to bring that back.
        m_tabs->setTabVisible(tab, count > 0 || m_tabs->currentIndex() == tab);
    };
    connect(&document, &Document::notebookChanged, this, followPins);
    connect(m_tabs, &QTabWidget::currentChanged, this, followPins, Qt::QueuedConnection);
    followPins();
    addView(*m_tabs, "people", new PeoplePane(m_session), tr("People"),
            tr("Pick someone else, or type a person in"));
}

QWidget* PersonWorkspace::makeCards()
{
    FeatureCards* cards = m_cards = new FeatureCards(m_session);
    QScrollArea* area = scrolling(cards);
    area->setObjectName("featureCards");
    area->setMinimumWidth(240);
    const auto keepFocusInView = [area, cards] {
        if (QWidget* focused = cards->focusWidget();
            focused != nullptr && focused->hasFocus() &&
            cards->window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
            area->ensureWidgetVisible(focused);
        }
    };
    connect(cards, &FeatureCards::regrouped, area, keepFocusInView, Qt::QueuedConnection);
    auto* rules = new QPushButton(tr("What can people change?"));
    rules->setObjectName("openRules");
    rules->setProperty("style", "link");
    connect(rules, &QPushButton::clicked, &m_session.services().navigator,
            &Navigator::rulesRequested);
    connect(&m_session, &PersonSession::personChanged, rules,
            [this, rules] { rules->setVisible(m_session.person() != nullptr); });
    rules->hide();
    QWidget* both =
        vboxWidget({{area, 1}, {rules, 0, Qt::AlignLeft}}, {.margins = noMargins, .spacing = 2});
    connect(m_showCards, &QAction::toggled, both, &QWidget::setVisible);
    return both;
}

void PersonWorkspace::addCorner()
{
    m_tallTabs->setObjectName("tallTabs");
    m_tallTabs->setCheckable(true);
    connect(m_tallTabs, &QAction::toggled, this, &PersonWorkspace::placeSummary);
    m_showCards->setCheckable(true);
    m_showCards->setChecked(true);
    m_exportPlan->setIconText(tr("PDF"));
    m_exportPlan->setEnabled(false);
    m_pinPlan->setEnabled(false);
    m_pinPlan->setObjectName("pinPlan");
    m_pinPlan->setToolTip(tip(tr("Keep this plan with the project, with a name and a note")));
    auto* corner = new QWidget;
    auto* row = new QHBoxLayout(corner);
    row->setContentsMargins(0, 0, 4, 3);
    row->setSpacing(2);
    for (QAction* action : {m_pinPlan, m_exportPlan, m_tallTabs, m_showCards}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);

        row->addWidget(button);
    }
    m_tabs->setCornerWidget(corner);

    const auto followPlan = [this] {
        m_exportPlan->setEnabled(m_session.shown() &&
                                 m_session.shown()->source != PlanSource::Pending &&
                                 !m_session.isStale() && m_session.run().recourse() != nullptr);
        m_pinPlan->setEnabled(m_exportPlan->isEnabled());
    };
    connect(&m_session, &PersonSession::planChanged, this, followPlan);
    connect(&m_session, &PersonSession::stateChanged, this, followPlan);
    connect(m_pinPlan, &QAction::triggered, this, [this] { pinShownPlan(m_session, *this); });
    connect(m_exportPlan, &QAction::triggered, this, &PersonWorkspace::exportShownPlan);
    connect(&m_session.services().theme, &Theme::changed, this, &PersonWorkspace::arrange);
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

void PersonWorkspace::guide(Guidance guidance)
{
    m_guidance = std::move(guidance);
    arrange();
    revealHighlight();
}

void PersonWorkspace::arrange()
{
    const bool presenting = m_session.services().theme.presenting();
    m_showCards->setChecked(m_guidance.needsCards || !presenting);

    m_front->setVisible(m_guidance.showsFront && m_guidance.abduction.empty());
    m_abduction->setVariable(m_guidance.abduction);
    m_abduction->setVisible(!m_guidance.abduction.empty());
    m_cards->freezeOrder(m_guidance.isExercise);
    m_summary->setExercise(m_guidance.isExercise);
    placeSummary();
}

void PersonWorkspace::placeSummary()
{
    const double scale = m_session.services().theme.look().scale;
    const bool cramped = height() < 590 * scale;
    for (QToolButton* button : m_tabs->cornerWidget()->findChildren<QToolButton*>()) {
        const QAction* action = button->defaultAction();
        button->setToolButtonStyle(!action->isCheckable() && width() > 1150 * scale
                                       ? Qt::ToolButtonTextBesideIcon
                                       : Qt::ToolButtonIconOnly);
        button->setHidden(action == m_tallTabs
                              ? cramped
                              : action != m_showCards && m_session.services().theme.presenting());
    }
    const bool low = cramped || m_tallTabs->isChecked();
    if (low == (m_summary->parentWidget() == m_summaryTab)) {
        return;
    }
    (low ? m_summaryTab : m_summaryAbove)->layout()->addWidget(m_summary);
    m_summary->fillTab(low);
    if (low) {
        const bool first = cramped && m_tabs->currentIndex() == 0;
        addView(*m_tabs, "plan", m_summaryTab, tr("Plan"), {}, 0);
        if (first) {
            m_tabs->setCurrentIndex(0);
        }
    } else {
        m_tabs->removeTab(0);
    }
    revealHighlight();
}

void PersonWorkspace::revealHighlight()
{
    if (m_guidance.highlight.isEmpty()) {
        return;
    }
    const QWidget* overview = m_front->parentWidget();
    if (m_tabs->currentIndex() <= m_tabs->indexOf(overview)) {
        const bool within = overview->findChild<QWidget*>(m_guidance.highlight) != nullptr;
        m_tabs->setCurrentIndex(within ? m_tabs->indexOf(overview) : 0);
    }
}

void PersonWorkspace::resizeEvent(QResizeEvent* /*event*/)
{
    placeSummary();
}

void PersonWorkspace::run()
{
    Document& document = m_session.services().document;
    m_playback.previewNextSearch();
    document.scenario() ? m_session.search() : document.prepareScenario();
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
