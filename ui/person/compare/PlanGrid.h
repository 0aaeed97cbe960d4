#pragma once

#include "core/advice/MethodRuns.h"
#include "ui/person/session/PersonCase.h"
#include "ui/services/Services.h"
#include "ui/widgets/Grid.h"

namespace icr::ui {

/// For each method, how often classifiers that were trained again accept its plan.
struct MethodAdvice {
    Result<Recommendation> recommendation;
    /// By classifiers that were trained again.
    std::optional<Estimate> refitAcceptance;
};

/// A row for each method, in the order of allMethods. The person is null if there is none yet.
Grid methodsGrid(const PersonCase* person, const std::map<Method, MethodAdvice>& advice,
                 const std::optional<Aim>& aim = {});

/// Of that grid.
inline constexpr int samplingErrorColumn = 7;

/// The first cells of a further row of that grid.
std::vector<Cell> alternativeRow(const PersonCase& person, Method method, const Plan& plan);

/// A view for that grid, whose second column takes the spare width.
QTableView* planView(GridModel* model);

/// The view with a button that saves it as CSV. Both are hidden while there are no rows.
QWidget* withExport(const Services& services, QTableView& view, const GridModel& model,
                    const QString& title);

} // namespace icr::ui
