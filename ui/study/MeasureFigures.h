#pragma once

#include "ui/charts/Figure.h"
#include "ui/study/StudyView.h"

namespace icr::ui {

inline constexpr std::array chartedMeasures{Measure::Improved, Measure::Accepted,
                                            Measure::AcceptedRefit, Measure::Cost};

/// One of the charted measures: against the target for one project, or by project at the view's
/// target for the overview.
Figure measureFigure(const StudyView& view, Measure measure);

} // namespace icr::ui
