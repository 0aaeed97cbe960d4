#pragma once

#include "core/doubt/PlanDoubts.h"

namespace icr {

// Each doubt in a sentence or two. Variables are named in double quotes.

/// Such as Reversed: "a" → "b".
std::string describe(const ArrowDoubt& doubt, const Model& model);

std::string verdictOnArrows(const PlanDoubts& doubts, const Model& model);
/// The tipping point beside the measured causes.
std::string verdictOnHidden(const HiddenDoubt& doubt, const Model& model);
std::string verdictOnHidden(const PlanDoubts& doubts, const Model& model);
std::string verdictOnFollowing(const PlanDoubts& doubts, const Model& model);
std::string verdictOnRivals(const PlanDoubts& doubts, const Model& model);

enum class DoubtKind { Arrow, Hidden, Partly, Rival };

/// A graph that the table allows or the user keeps, if it takes away half of the gain. Otherwise a
/// hidden cause, unless none is strong enough to.
DoubtKind weakestKind(const PlanDoubts& doubts);
/// Empty for a plan without a gain.
std::string weakestPoint(const PlanDoubts& doubts, const Model& model);

} // namespace icr
