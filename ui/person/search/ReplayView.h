#pragma once

#include "ui/person/session/Playback.h"
#include "ui/person/session/RunLog.h"
#include "ui/widgets/Pane.h"

class QCheckBox;
class QSlider;
class QTableView;
class QToolButton;

namespace icr::ui {

class ElidedLabel;
class GridModel;

/// The population over the earlier runs' fronts, with the controls that pause, step and replay it.
class ReplayView : public Pane {
    Q_OBJECT
public:
    ReplayView(PersonSession& session, Playback& playback, const RunLog& log);

protected:
    void refresh() override;

private:
    QWidget* makeControls();
    void showBreeding();

    PersonSession& m_session;
    Playback& m_playback;
    QToolButton* m_play;
    QSlider* m_position;
    QCheckBox* m_stepwise;
    ElidedLabel* m_status;
    GridModel* m_breeding;
    QTableView* m_breedingView;
    QWidget* m_controls = nullptr;
    QIcon m_playIcon;
    QIcon m_pauseIcon;
};

} // namespace icr::ui
