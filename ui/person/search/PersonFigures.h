#pragma once

#include "core/advice/MethodRuns.h"
#include "ui/charts/Figure.h"
#include "ui/person/session/PersonCase.h"

namespace icr::ui {

/// The place in a front's figure of the series that has one point for each plan of the front.
inline constexpr std::size_t frontSeries = 1;

/// A finished search: its front, the target, and the cheapest point that reaches it. The last
/// generation's population lies behind, if the run has one.
Figure frontFigure(const PersonCase& person, Method method, double target, const MethodRun& run);

/// The same, with the plan singled out if it is not the front's own pick.
Figure frontFigure(const ShownPlan& shown, const MethodRun& run);

/// One generation of a search, on the axes of the finished front if there is one.
Figure generationFigure(const PersonCase& person, Method method, double target,
                        const MethodRun& run, const SearchProgress& generation);

Figure convergenceFigure(const PersonCase& person, Method method, const MethodRun& run,
                         const SearchProgress& current);

enum class PlanMeasure { Improvement, Acceptance, Cost };

/// A line for each method, as far as it reaches the targets.
Figure measureByTarget(const PersonCase& person, const MethodRuns& runs, PlanMeasure measure,
                       double target);

} // namespace icr::ui
