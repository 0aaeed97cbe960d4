#pragma once

#include "ui/person/session/Playback.h"
#include "ui/services/Workspace.h"

#include <QAction>
#include <list>

class QBoxLayout;
class QTabWidget;

namespace icr::ui {

class AbductionView;
class AimBar;
class Prospects;
class StepsColumn;

/// What a lesson's step asks of the Person workspace.
struct Guidance {
    /// The user makes the plan. The cards keep their places, and nothing gives the advice away.
    bool isExercise = false;
    bool holdsRules = false;
    /// Beside a step's own plan, the usual advice would give the next step away.
    bool showsOtherAdvice = true;
    /// The row with the five methods and the target.
    bool needsAims = false;
    /// Otherwise the graph takes the place of the Pareto front.
    bool showsFront = true;
    /// The variable whose noise is drawn in place of the front, if any.
    std::string abduction;
    /// The control that the step speaks of, if any.
    QString highlight;
    /// The project under which the plan's true chance is shown too, if any.
    std::shared_ptr<const Project> truth;
};

/// Recourse for one person. It only assembles the views of one session.
class PersonWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit PersonWorkspace(const Services& services);
    ~PersonWorkspace() override;

    PersonSession& session() { return m_session; }
    Playback& playback() { return m_playback; }

    QList<QAction*> importActions() const override { return {m_openPeople}; }
    QList<QAction*> exportActions() const override { return {m_exportPlan}; }
    bool run() override;
    void guide(const Guidance& guidance);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makePlanTab();
    void addTabs();
    void addPeopleTabs();
    void addActions();
    void exportShownPlan();

    PersonSession m_session;
    Playback m_playback{m_session};
    QTabWidget* m_tabs;
    QAction* m_pinPlan;
    QAction* m_exportPlan;
    QAction* m_openPeople = new QAction(tr("Open a file of people…"), this);
    AimBar* m_bar;
    StepsColumn* m_steps;
    Prospects* m_prospects;
    QBoxLayout* m_planParts = nullptr;
    QWidget* m_front = nullptr;
    AbductionView* m_abduction = nullptr;
    QWidget* m_graph = nullptr;
    std::list<JobSlot> m_exports;
    bool m_watching = false;
};

} // namespace icr::ui
