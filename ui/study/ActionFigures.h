#pragma once

#include "ui/charts/Figure.h"
#include "ui/study/StudyView.h"

namespace icr::ui {

/// For one project, how often each method changes each variable, causes first. For the overview,
/// how often it changes a non-cause.
Figure variablesFigure(const StudyView& view);

/// For one project: each method's actions, split into those on causes, on non-causes and on both.
Figure rolesFigure(const StudyView& view);

/// For one project, acceptance in each round of retraining. For the overview, in the last.
/// The study must have rounds.
Figure retrainingFigure(const StudyView& view);

} // namespace icr::ui
