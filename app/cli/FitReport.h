#pragma once

#include "core/checks/Independence.h"
#include "core/checks/MechanismCheck.h"
#include "core/project/document/Scenario.h"
#include "core/project/fitting/FitProject.h"

namespace icr::cli {

void warnOfColumns(const FittedProject& fitted);

/// Says on standard error what was fitted, and what the checks found.
void reportFit(const FittedProject& fitted, const Scenario& scenario,
               const IndependenceReport& tests, const std::vector<Misfit>& misfits);

/// Names what a plan may change.
void reportLocks(const Project& project);

} // namespace icr::cli
