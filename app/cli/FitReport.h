#pragma once

#include "app/flags/RuleFlags.h"
#include "core/project/document/Scenario.h"
#include "core/project/fitting/FitProject.h"
#include "core/trust/Independence.h"
#include "core/trust/MechanismCheck.h"

namespace icr::cli {

/// Each warning comes with the flag that answers it.
void warnOfColumns(const FittedProject& fitted);

/// Says on standard error what was fitted, and what the checks found.
void reportFit(const FittedProject& fitted, const Scenario& scenario,
               const IndependenceReport& tests, const std::vector<Misfit>& misfits);

/// A sentence for each column that a fresh fit has locked by itself, which it does for dates alone.
Words notesOnDates(const Project& fitted, const RuleArguments& rules);

/// Warns if age, sex and the like are left open.
void reportLocks(const Project& project, const RuleArguments& rules);

} // namespace icr::cli
