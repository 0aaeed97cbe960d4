#include "ui/person/PersonWorkspace.h"

#include "ui/person/compare/AlternativesPane.h"
#include "ui/person/compare/MapPane.h"
#include "ui/person/compare/MethodsPane.h"
#include "ui/person/features/FeatureCards.h"
#include "ui/person/people/PeoplePane.h"
#include "ui/person/pins/PinDialog.h"
#include "ui/person/pins/PinsPane.h"
#include "ui/person/plan/ActionGraph.h"
#include "ui/person/plan/AimBar.h"
#include "ui/person/plan/PlanExport.h"
#include "ui/person/plan/PlanNotices.h"
#include "ui/person/plan/PlanSummary.h"
#include "ui/person/search/FrontView.h"
#include "ui/person/search/PersonFigures.h"
#include "ui/person/search/SearchPane.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <QTabWidget>

namespace icr::ui {

PersonWorkspace::PersonWorkspace(const Services& services)
    : Workspace(Page::Person), m_session(services), m_tabs(new QTabWidget),
      m_pinPlan(new QAction(icon("pin"), tr("Pin"), this)),
      m_exportPlan(new QAction(icon("export"), tr("Export this person's plan as PDF…"), this)),
      m_showCards(new QAction(icon("settings"), tr("Show the features"), this)),
      m_summary(new PlanSummary(m_session))
{
    auto* bar = new AimBar(m_session);
    auto* results = new QWidget;
    auto* notices = new PlanNotices(m_session, results);
    auto* stack = new QVBoxLayout(results);
    stack->setContentsMargins(0, 0, 0, 0);
    stack->addWidget(m_summary);
    stack->addWidget(notices);
    stack->addWidget(card(m_tabs, 3), 1);
    addTabs();
    addCorner();

    auto* split = new QSplitter;
    split->setObjectName("personSplit");
    split->setContentsMargins(8, 8, 8, 8);
    split->setChildrenCollapsible(false);
    split->addWidget(makeCards());
    split->addWidget(results);
    split->setSizes({2600, 7400});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(bar);
    column->addWidget(split, 1);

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
    overview->setObjectName("frontSplit");
    overview->setContentsMargins(4, 4, 4, 2);
    m_front = new FrontView(m_session, m_playback, "front");
    overview->addWidget(m_front);
    overview->addWidget(new ActionGraph(m_session));
    overview->setSizes({5000, 5000});
    const auto add = [this](QWidget* pane, const QString& name, const QString& purpose) {
        m_tabs->setTabToolTip(m_tabs->addTab(pane, name), tip(purpose));
    };
    m_tabs->setObjectName("personTabs");
    add(overview, tr("Front and graph"),
        tr("The trade-off between cost and confidence, and what the action does"));
    add(new MethodsPane(m_session), tr("Five methods"),
        tr("All methods side by side, and how they change with the target"));
    add(new MapPane(m_session), tr("Map"),
        tr("Improvement and the classifier's boundary over two features"));
    add(new AlternativesPane(m_session), tr("Alternatives"), tr("Plans that use other variables"));
    add(new SearchPane(m_session, m_playback), tr("NSGA-II"),
        tr("The search's settings, and a replay of its generations"));
    auto* pins = new PinsPane(m_session);
    add(pins, tr("Pinned"), tr("The plans that you have pinned, side by side"));
    const Document& document = m_session.services().document;
    connect(&document, &Document::notebookChanged, this, [this, pins, &document] {
        const std::size_t count = document.notebook().pins.size();
        m_tabs->setTabText(m_tabs->indexOf(pins),
                           count == 0 ? tr("Pinned") : tr("Pinned (%1)").arg(count));
    });
    add(new PeoplePane(m_session), tr("People"), tr("Pick someone else, or type a person in"));
}

QWidget* PersonWorkspace::makeCards()
{
    FeatureCards* cards = m_cards = new FeatureCards(m_session);
    QScrollArea* area = scrolling(cards);
    area->setObjectName("featureCards");
    area->setMinimumWidth(240);
    const auto keepFocusInView = [area, cards] {
        if (QWidget* focused = cards->focusWidget(); focused != nullptr && focused->hasFocus()) {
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
    auto* both = new QWidget;
    auto* column = new QVBoxLayout(both);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(2);
    column->addWidget(area, 1);
    column->addWidget(rules, 0, Qt::AlignLeft);
    connect(m_showCards, &QAction::toggled, both, &QWidget::setVisible);
    return both;
}

void PersonWorkspace::addCorner()
{
    m_showCards->setCheckable(true);
    m_showCards->setChecked(true);
    m_exportPlan->setIconText(tr("Plan as PDF"));
    m_exportPlan->setEnabled(false);
    m_pinPlan->setEnabled(false);
    m_pinPlan->setObjectName("pinPlan");
    m_pinPlan->setToolTip(tip(tr("Keep this plan with the project, with a name and a note")));
    auto* corner = new QWidget;
    auto* row = new QHBoxLayout(corner);
    row->setContentsMargins(0, 0, 4, 3);
    row->setSpacing(2);
    for (QAction* action : {m_pinPlan, m_exportPlan, m_showCards}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(action != m_showCards ? Qt::ToolButtonTextBesideIcon
                                                         : Qt::ToolButtonIconOnly);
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

void PersonWorkspace::guide(Guidance guidance)
{
    m_guidance = guidance;
    arrange();
}

void PersonWorkspace::arrange()
{
    const bool presenting = m_session.services().theme.presenting();
    m_showCards->setChecked(m_guidance.needsCards || !presenting);
    for (QToolButton* button : m_tabs->cornerWidget()->findChildren<QToolButton*>()) {
        button->setHidden(presenting && button->defaultAction() != m_showCards);
    }
    m_front->setVisible(m_guidance.showsFront);
    m_cards->freezeOrder(m_guidance.isExercise);
    m_summary->enlargeGauges(!m_guidance.showsFront);
    m_summary->offerWayBack(!m_guidance.isExercise);
}

void PersonWorkspace::exportShownPlan()
{
    const ShownPlan& shown = *m_session.shown();
    m_layingOut.start(
        tr("Laying the graph out"),
        [project = shown.person->project](JobControl&) {
            return Result<Positions>(positionsFor(*project, {700, 300}));
        },
        [this, shown,
         front = frontFigure(shown, m_session.run())](const Result<Positions>& positions) {
            if (positions) {
                exportPlan(m_session.services(), this, planArtwork(shown, front, *positions));
            }
        });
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
