#pragma once

#include "ui/person/session/Playback.h"
#include "ui/widgets/Pane.h"

#include <QIcon>

class QSlider;
class QToolButton;

namespace icr::ui {

class ElidedLabel;
class FigureView;

/// The Pareto front as it grows, with the controls that pause, step and replay the search.
class FrontView : public Pane {
    Q_OBJECT

public:
    FrontView(PersonSession& session, Playback& playback, const QString& name);

protected:
    void refresh() override;

private:
    QWidget* makeControls();
    void refreshControls();

    PersonSession& m_session;
    Playback& m_playback;
    FigureView* m_chart;
    QToolButton* m_play;
    QSlider* m_position;
    ElidedLabel* m_status;
    QWidget* m_controls = nullptr;
    QIcon m_playIcon;
    QIcon m_pauseIcon;
};

} // namespace icr::ui
