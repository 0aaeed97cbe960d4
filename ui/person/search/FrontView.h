#pragma once

#include "ui/charts/Figure.h"
#include "ui/person/session/Playback.h"
#include "ui/widgets/Pane.h"

namespace icr::ui {

class FigureView;

/// The Pareto front as it grows. Its target can be dragged, and a click opens a plan.
class FrontView : public Pane {
    Q_OBJECT
public:
    /// `finish` has the last word on each figure.
    FrontView(PersonSession& session, const Playback& playback,
              std::function<void(Figure&)> finish);

    FigureView& chart() { return *m_chart; }

protected:
    void refresh() override;

private:
    PersonSession& m_session;
    const Playback& m_playback;
    std::function<void(Figure&)> m_finish;
    FigureView* m_chart;
};

/// Only what is needed to choose how sure to be.
FrontView* frontToChooseOn(PersonSession& session, const Playback& playback);

} // namespace icr::ui
