#pragma once

#include "core/checks/Independence.h"
#include "core/checks/Misfit.h"
#include "core/recourse/confidence/PosteriorDraws.h"

namespace icr {

/// Where a project's table speaks against its model.
struct ModelFaults {
    std::vector<IndependenceTest> rejected;
    /// Of the equations on the way to the outcome.
    std::vector<Misfit> misfits;
};

/// Fails if it is cancelled.
[[nodiscard]] Result<ModelFaults> findFaults(const Project& project, const Model& model,
                                             const FitControl& control = {});

/// Whether the table leaves open that a plan of ICR is worse than doing nothing. It does if the
/// other models say so, or if the gain is less than its interval is wide and an effect turns round
/// just beyond the plan: where exactly it turns is what a fit knows least.
std::optional<Diagnostic> doubtGain(const Action& action, Scope scope, Interval interval,
                                    Forecast& own, PosteriorForecasts& others);

/// The misfits of the variables through which an action reaches the outcome.
std::vector<Diagnostic> doubtsAbout(const Action& action, const ModelFaults& faults,
                                    const Model& model);

} // namespace icr
