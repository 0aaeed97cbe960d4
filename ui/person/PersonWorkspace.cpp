#include "ui/person/PersonWorkspace.h"

#include "ui/person/ActionGraph.h"
#include "ui/person/AimBar.h"
#include "ui/person/AlternativesPane.h"
#include "ui/person/FeatureCards.h"
#include "ui/person/FrontView.h"
#include "ui/person/MapPane.h"
#include "ui/person/MethodsPane.h"
#include "ui/person/PeoplePane.h"
#include "ui/person/PlanNotices.h"
#include "ui/person/PlanSummary.h"
#include "ui/person/SearchPane.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QSplitter>
#include <QTabWidget>

namespace icr::ui {

PersonWorkspace::PersonWorkspace(const Services& services)
    : Workspace(Page::Person), m_session(services), m_tabs(new QTabWidget)
{
    auto* bar = new AimBar(m_session);
    auto* results = new QWidget;
    auto* notices = new PlanNotices(m_session, results);
    auto* stack = new QVBoxLayout(results);
    stack->setContentsMargins(0, 0, 0, 0);
    stack->addWidget(new PlanSummary(m_session));
    stack->addWidget(notices);
    stack->addWidget(card(m_tabs, 3), 1);
    addTabs();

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
    overview->addWidget(new FrontView(m_session, m_playback, "front"));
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
    add(new PeoplePane(m_session), tr("People"), tr("Pick someone else, or type a person in"));
}

QWidget* PersonWorkspace::makeCards()
{
    auto* cards = new FeatureCards(m_session);
    QScrollArea* area = scrolling(cards);
    area->setObjectName("featureCards");
    area->setMinimumWidth(240);
    const auto keepFocusInView = [area, cards] {
        if (QWidget* focused = cards->focusWidget(); focused != nullptr && focused->hasFocus()) {
            area->ensureWidgetVisible(focused);
        }
    };
    connect(cards, &FeatureCards::regrouped, area, keepFocusInView, Qt::QueuedConnection);
    return area;
}

void PersonWorkspace::run()
{
    Document& document = m_session.services().document;
    m_playback.previewNextSearch();
    document.scenario() ? m_session.search() : document.prepareScenario();
}

void PersonWorkspace::showEvent(QShowEvent* /*event*/)
{
    m_session.setActive(true);
}

void PersonWorkspace::hideEvent(QHideEvent* /*event*/)
{
    m_session.setActive(false);
}

} // namespace icr::ui
