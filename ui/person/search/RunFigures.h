#pragma once

#include "core/advice/SearchSweep.h"
#include "ui/charts/Figure.h"
#include "ui/person/session/RunLog.h"
#include "ui/widgets/Grid.h"

// Figures that hold searches against each other.
namespace icr::ui {

/// Lays the fronts of the earlier runs behind a figure's own, on axes that hold them all.
void addEarlierFronts(Figure& figure, const RunLog& log);

/// The run up to its generation on show, over the earlier ones.
Figure convergenceFigure(const PersonCase& person, Method method, const MethodRun& run,
                         const SearchProgress& current, const RunLog& log);

/// A row for each run.
Grid runsGrid(const RunLog& log, const Question& question, const std::optional<BestCost>& best);

/// How far above the best cost each run ends, and how many actions it tried. Both have the CSV of
/// the whole sweep.
std::array<Figure, 2> sweepFigures(const SearchSweep& sweep, const QString& person);

} // namespace icr::ui
