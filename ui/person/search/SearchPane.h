#pragma once

#include "core/advice/SearchSweep.h"
#include "ui/person/session/Playback.h"
#include "ui/person/session/RunLog.h"
#include "ui/widgets/Pane.h"

namespace icr::ui {

class FigureView;
class GridModel;

/// NSGA-II at work: its settings, its population, its convergence, and the runs before.
class SearchPane : public Pane {
    Q_OBJECT
public:
    SearchPane(PersonSession& session, Playback& playback);

protected:
    void refresh() override;

private:
    QWidget* makeSide();
    void watchRandomStart();
    void askBestCost();

    PersonSession& m_session;
    Playback& m_playback;
    RunLog m_log;
    FigureView* m_convergence;
    GridModel* m_runs;
    std::optional<Question> m_asked;
    std::optional<BestCost> m_best;
    JobSlot m_job;
};

} // namespace icr::ui
