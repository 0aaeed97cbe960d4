#pragma once

#include "core/advice/MethodRuns.h"
#include "ui/charts/Figure.h"
#include "ui/person/session/PersonCase.h"

namespace icr::ui {

/// The place in a front's figure of the series that has one point for each plan of the front.
inline constexpr std::size_t frontSeries = 1;

std::vector<Datum> pointsOf(const std::vector<TradeOff>& tradeOffs);
/// Axes, target, and two empty series: the population and the front.
Figure emptyFront(const PersonCase& person, Method method, double target, const MethodRun& run);
/// Makes the markers of a front small if they are many.
void thinMarkers(Series& front);

/// A finished search: its front, the target, and the cheapest point that reaches it. The last
/// generation's population lies behind, if the run has one.
Figure frontFigure(const PersonCase& person, Method method, double target, const MethodRun& run);

/// The same, with the plan singled out if it is not the front's own pick.
Figure frontFigure(const ShownPlan& shown, const MethodRun& run);

enum class PlanMeasure { Improvement, Acceptance, Cost };

/// A line for each method, as far as it reaches the targets.
Figure measureByTarget(const PersonCase& person, const MethodRuns& runs, PlanMeasure measure,
                       double target);

} // namespace icr::ui
