#pragma once

#include "core/sensitivity/SensitivityWords.h"
#include "ui/charts/Figure.h"
#include "ui/person/session/PersonCase.h"

namespace icr::ui {

/// The arrows that matter most, each as a bar from the plan's own gain.
Figure tornadoFigure(const PersonCase& person, const PlanDoubts& doubts);
/// Improvement over the two strengths, with the line where half of the gain is lost.
Figure hiddenCauseFigure(const PersonCase& person, const PlanDoubts& doubts,
                         const HiddenDoubt& hidden);
Figure partlyFollowedFigure(const PersonCase& person, const PlanDoubts& doubts);
Figure rivalsFigure(const PersonCase& person, const PlanDoubts& doubts, const QString& ownName,
                    double target);

} // namespace icr::ui
