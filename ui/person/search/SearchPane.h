#pragma once

#include "ui/person/session/Playback.h"
#include "ui/widgets/Pane.h"

namespace icr::ui {

class FigureView;

/// NSGA-II at work: its settings, its population and its convergence.
class SearchPane : public Pane {
    Q_OBJECT

public:
    SearchPane(PersonSession& session, Playback& playback);

protected:
    void refresh() override;

private:
    const PersonSession& m_session;
    const Playback& m_playback;
    FigureView* m_convergence;
};

} // namespace icr::ui
