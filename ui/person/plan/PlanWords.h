#pragma once

#include "core/explore/Hindrances.h"
#include "ui/graph/GraphMarks.h"
#include "ui/person/session/PersonCase.h"

namespace icr::ui {

// All of these give plain text.

/// A level's name, or a number with no more digits than the variable's spread warrants.
QString valueInWords(const Context& context, NodeId node, double value);

/// Such as "274 → 137".
QString changeInWords(const PersonCase& person, Change change);

/// Such as "+0.4", or "yes → no (62%)" for a change that may not happen.
QString consequenceInWords(const PersonCase& person, const Consequence& consequence);

/// A sentence, such as "Lower chol from 274 to 137, and raise exercise from 1 to 3."
QString actionInWords(const PersonCase& person, const Action& action);

/// For a table: "chol 274 → 137, exercise 1 → 3".
QString actionInBrief(const PersonCase& person, const Action& action);

/// Such as "passes = 1".
QString favourableInWords(const Model& model);

/// For charts and tables: that a fitted project has no true model behind its figures. Otherwise
/// empty.
QString basisInWords(const PersonCase& person);

/// What the method constrains, such as "Improvement γ".
QString confidenceName(Method method);

/// Of the sampling alone, such as "± 0.2%" or "none". It says nothing of how well a model was
/// fitted.
QString errorInWords(const Estimate& estimate);

/// Such as "+14 points (8 to 21)". Empty if the plan does not set the feature, or has no intervals.
QString stepGainInWords(const ShownPlan& shown, NodeId node);
/// One sentence that names each kind.
QString doubtsInBrief(const std::vector<Doubt>& doubts);
QString hindrancesInWords(const PersonCase& person, const std::vector<Hindrance>& hindrances);

ActionOverlay overlayOf(const ShownPlan& shown);

} // namespace icr::ui
