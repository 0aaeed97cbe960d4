#pragma once

#include "ui/person/Playback.h"
#include "ui/shell/Workspace.h"

class QTabWidget;

namespace icr::ui {

/// Recourse for one person. It only assembles the views of one session.
class PersonWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit PersonWorkspace(const Services& services);
    ~PersonWorkspace() override;

    PersonSession& session() { return m_session; }
    Playback& playback() { return m_playback; }

    QList<QAction*> exportActions() const override { return {m_exportPlan}; }
    /// Presentation mode hides them unless they are needed.
    void needFeatureCards(bool needed);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void addTabs();
    QWidget* makeCards();
    void addCorner();
    void exportShownPlan();
    void run();

    PersonSession m_session;
    Playback m_playback{m_session};
    QTabWidget* m_tabs;
    QAction* m_exportPlan;
    QAction* m_showCards;
    bool m_watching = false;
};

} // namespace icr::ui
