#pragma once

#include "ui/charts/Figure.h"
#include "ui/study/StudyView.h"

namespace icr::ui {

struct AuditFigures {
    /// The share of each group with a reachable action.
    Figure reach;
    /// Box plots of the cost.
    Figure cost;
};

/// For one project. It goes through every person, so it belongs in a job.
AuditFigures auditFigures(const StudyView& view);

/// The chosen variable, or else what an audit is likeliest to be about: a feature that nobody can
/// change, or one with levels.
NodeId groupingOf(const ProjectResults& project, const Groupings& chosen);

} // namespace icr::ui
