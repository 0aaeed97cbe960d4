#pragma once

#include "ui/person/session/PersonCase.h"

namespace icr::ui {

// All of these give plain text, in the project's own words.

/// A level's label, or a number with no more digits than the variable's spread warrants.
QString valueInWords(const PersonCase& person, NodeId node, double value);

/// Such as "274 → 137 mg/dL".
QString changeInWords(const PersonCase& person, Change change);

/// Such as "86 → 81 mm Hg", or "yes, with a 38% chance of becoming no".
QString consequenceInWords(const PersonCase& person, const Consequence& consequence);

/// Such as "lower cholesterol from 274 to 211 mg/dL".
QString stepInWords(const PersonCase& person, Change change);

/// The same with its slack, as in "to 211 mg/dL or lower".
QString stepInWords(const ShownPlan& shown, Change change);
/// What the plan's cost means, in a sentence. Empty for no change.
QString costInWords(const ShownPlan& shown);
/// All steps as part of a sentence, or "change nothing".
QString stepsInWords(const PersonCase& person, const Action& action);

/// The same as a sentence.
QString actionInWords(const PersonCase& person, const Action& action);

/// For a table: "cholesterol 274 → 137 mg/dL, exercise 1 → 3".
QString actionInBrief(const PersonCase& person, const Action& action);

/// Such as "Age: 53 years · Fever: yes": what is given about them, and what is most unusual.
QString personInWords(const PersonCase& person);

/// Such as "0.62" and "0.83", with as many digits as tell them apart.
struct ScoreInWords {
    QString score;
    QString needed;
    bool rejected = false;
};
ScoreInWords scoreInWords(const ShownPlan& shown);

/// Such as "The chance of staying healthy rises from 62% to 90%."
QString effectInWords(const ShownPlan& shown);

/// For a plan without steps. That none was found is no advice to change nothing.
QString noStepsInWords(const ShownPlan& shown);

/// Such as "proven cheapest" or "within 4% of the cheapest", for a plan that reaches its target.
QString proofInWords(const ShownPlan& shown);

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

/// With "under 1%" and "over 99%" in place of the signs.
QString withoutSigns(QString text);

/// One sentence that names each kind.
QString doubtsInBrief(const std::vector<Diagnostic>& doubts);

/// Such as "cautious" or "for all graphs". Empty for an ordinary plan.
QString criterionInWords(const Question& question);

} // namespace icr::ui
