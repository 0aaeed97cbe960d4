#pragma once

#include "core/base/DiagnosticWords.h"
#include "core/sensitivity/SensitivityAnalysis.h"

namespace icr {

// Each doubt in a sentence or two.

/// Such as Reversed: a → b.
std::string describe(const ArrowDoubt& doubt, const Model& model, const VariableNames& names = {});

std::string verdictOnArrows(const PlanDoubts& doubts, const Model& model,
                            const VariableNames& names = {});
/// The tipping point beside the measured causes.
std::string verdictOnHidden(const HiddenDoubt& doubt, const Model& model,
                            const VariableNames& names = {});
std::string verdictOnHidden(const PlanDoubts& doubts, const Model& model,
                            const VariableNames& names = {});
std::string verdictOnFollowing(const PlanDoubts& doubts, const Model& model,
                               const VariableNames& names = {});
std::string verdictOnRivals(const PlanDoubts& doubts, const Model& model,
                            const VariableNames& names = {});

enum class DoubtKind { Arrow, Hidden, Partly, Rival };

/// A graph that the table allows or the user keeps, if it takes away half of the gain. Otherwise a
/// hidden cause, unless none is strong enough to.
DoubtKind weakestKind(const PlanDoubts& doubts);
/// Empty for a plan without a gain.
std::string weakestPoint(const PlanDoubts& doubts, const Model& model,
                         const VariableNames& names = {});

} // namespace icr
