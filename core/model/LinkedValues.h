#pragma once

#include "core/model/Model.h"

#include <optional>

namespace icr {

// What keeps a person's linked variables consistent.

/// The member of the node's category that is 1, if there is one.
std::optional<NodeId> heldMember(const Model& model, const Values& person, NodeId node);

/// Whoever enters a member of a category leaves the one that they are in. The action stays in the
/// order of its nodes.
void completeSwaps(const Model& model, const Values& person, Action& action);
/// The changes that are steps of their own: all but such leaving.
Action stepsOf(const Model& model, Action action);
/// The action without one of those steps, and without the leaving that goes with it.
Action withoutStep(const Model& model, Action action, NodeId node);
/// Whether the action enters two members of one category.
bool entersTwice(const Model& model, const Action& action);

/// With each computed feature worked out afresh, unless it already agrees with its formula up to
/// rounding. If values from before are given, just those whose parents differ from them are. One
/// whose formula meets a gap or is not defined there keeps its value.
Values withComputed(const Model& model, Values values, const Values* before = nullptr);

} // namespace icr
