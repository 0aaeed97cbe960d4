#pragma once

#include "core/project/document/Scenario.h"
#include "core/project/fitting/FitProject.h"
#include "core/trust/Independence.h"
#include "core/trust/MechanismCheck.h"

namespace icr::cli {

void warnOfColumns(const FittedProject& fitted);

/// Says on standard error what was fitted, and what the checks found.
void reportFit(const FittedProject& fitted, const Scenario& scenario,
               const IndependenceReport& tests, const std::vector<Misfit>& misfits);

/// Names what a plan may change.
void reportLocks(const Project& project);

} // namespace icr::cli
