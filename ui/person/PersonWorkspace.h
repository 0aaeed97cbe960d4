#pragma once

#include "ui/person/session/Playback.h"
#include "ui/services/Workspace.h"

class QTabWidget;

namespace icr::ui {

class FeatureCards;
class PlanSummary;

/// What a lesson's step asks of the Person workspace.
struct Guidance {
    /// Presentation mode otherwise hides the cards.
    bool needsCards = false;
    /// The cards keep their places, and no link gives the recommendation away.
    bool isExercise = false;
    /// Without the Pareto front, the graph and the gauges are larger.
    bool showsFront = true;
};

/// Recourse for one person. It only assembles the views of one session.
class PersonWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit PersonWorkspace(const Services& services);
    ~PersonWorkspace() override;

    PersonSession& session() { return m_session; }
    Playback& playback() { return m_playback; }

    QList<QAction*> exportActions() const override { return {m_exportPlan}; }
    void guide(Guidance guidance);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void addTabs();
    QWidget* makeCards();
    void addCorner();
    void arrange();
    void exportShownPlan();
    void run();

    PersonSession m_session;
    Playback m_playback{m_session};
    QTabWidget* m_tabs;
    QAction* m_pinPlan;
    QAction* m_exportPlan;
    QAction* m_showCards;
    PlanSummary* m_summary;
    FeatureCards* m_cards = nullptr;
    QWidget* m_front = nullptr;
    Guidance m_guidance;
    bool m_watching = false;
    JobSlot m_layingOut{m_session.services().jobs};
};

} // namespace icr::ui
