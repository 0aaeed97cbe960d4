#pragma once

#include "core/advice/Appraisal.h"
#include "core/advice/MethodRuns.h"
#include "core/io/reports/StudyReport.h"
#include "core/lesson/Lesson.h"
#include "core/recourse/confidence/PosteriorDraws.h"

namespace icr {

struct PlanOnShow {
    std::shared_ptr<const Project> project;
    std::shared_ptr<const Scenario> scenario;
    Values person;
    Method method = Method::IcrIndividual;
    double target = 0.9;
    Appraisal appraisal;
    std::optional<PlanIntervals> intervals;

    const Context& context() const { return scenario->context; }
};

/// What the workspaces show at one moment, by value. Any thread may read figures from it.
struct Readings {
    std::optional<PlanOnShow> shown;
    MethodRuns runs;
    /// The one on show. It may be missing, as may the study.
    std::optional<SearchProgress> generation;
    std::shared_ptr<const StudyReport> study;
    /// The lesson's project, without its edits.
    std::shared_ptr<const Project> original;
    std::stop_token stop;
};

/// The plan of the figure's method, or else the one on show.
[[nodiscard]] Result<Plan> planOf(const LiveFigure& figure, const Readings& readings);

/// NaN for an action. Fails if the workspaces do not show what the figure needs. Some figures take
/// a search.
[[nodiscard]] Result<double> valueOf(const LiveFigure& figure, const Readings& readings);

} // namespace icr
