#pragma once

#include "core/base/Diagnostic.h"
#include "core/recourse/actions/Context.h"

namespace icr {

/// The rules that an action breaks for this person.
std::vector<Diagnostic> brokenRules(const Context& context, const Values& person,
                                    const Action& action);

} // namespace icr
