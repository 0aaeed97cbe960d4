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

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void addTabs();
    QWidget* makeCards();
    void run();

    PersonSession m_session;
    Playback m_playback{m_session};
    QTabWidget* m_tabs;
};

} // namespace icr::ui
