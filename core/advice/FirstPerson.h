#pragma once

#include "core/project/document/Scenario.h"

namespace icr {

/// Whom to show before the user chooses: preferably someone who is rejected and does need to
/// change.
const Person& firstOfInterest(const Scenario& scenario, double target);

} // namespace icr
