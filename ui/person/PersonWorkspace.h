#pragma once

#include "ui/person/session/Playback.h"
#include "ui/services/Workspace.h"

#include <list>

class QTabWidget;

namespace icr::ui {

class AbductionView;
class FeatureCards;
class PlanSummary;

/// What a lesson's step asks of the Person workspace.
struct Guidance {
    /// Presentation mode otherwise hides the cards.
    bool needsCards = false;
    /// The cards keep their places, and no link gives the recommendation away.
    bool isExercise = false;
    /// Without the Pareto front, the graph is larger.
    bool showsFront = true;
    /// The variable whose noise is drawn in place of the front, if any.
    std::string abduction;
    /// The control that the step speaks of, if any.
    QString highlight;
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
    void resizeEvent(QResizeEvent* event) override;

private:
    void addTabs();
    QWidget* makeCards();
    void addCorner();
    void arrange();
    void placeSummary();
    void revealHighlight();

    void run();
    void exportShownPlan();

    PersonSession m_session;
    Playback m_playback{m_session};
    QTabWidget* m_tabs;
    QAction* m_pinPlan;
    QAction* m_exportPlan;
    QAction* m_showCards;
    QAction* m_tallTabs;
    PlanSummary* m_summary;
    /// The summary stands above the tabs, or in a low window on the first of them.
    QWidget* m_summaryAbove;
    QWidget* m_summaryTab;
    AbductionView* m_abduction = nullptr;
    FeatureCards* m_cards = nullptr;
    QWidget* m_front = nullptr;
    std::list<JobSlot> m_exports;
    Guidance m_guidance;
    bool m_watching = false;
};

} // namespace icr::ui
