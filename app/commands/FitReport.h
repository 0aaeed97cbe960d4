#pragma once

#include "core/advice/Survey.h"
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
/// Lists each change that would be advised, with the flag that strikes it.
void reportSurvey(const Survey& survey, const Model& model, bool choseAim);

} // namespace icr::cli
