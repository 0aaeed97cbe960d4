#pragma once

#include "core/paper/Document.h"
#include "core/sensitivity/SensitivityAnalysis.h"
#include "ui/export/Artwork.h"
#include "ui/person/session/PersonCase.h"

namespace icr::ui {

/// For the person it is about: what to do, what that is likely to bring, and how sure we are, with
/// the technical detail in a footnote.
paper::Document planDocument(const ShownPlan& shown);

/// The same, with the plan's table as its data.
Artwork planArtwork(const ShownPlan& shown);

ShownPlan withWeakestPoint(ShownPlan shown, const PlanDoubts& doubts);

// A letter has these parts too.

/// A numbered list, or a sentence if there are none.
void addSteps(paper::Document& document, const ShownPlan& shown);
/// What is expected to follow from them.
void addConsequences(paper::Document& document, const ShownPlan& shown);
/// Where the plan falls short of its aim, or games the classifier.
void addShortfalls(paper::Document& document, const ShownPlan& shown);
/// What the chances rest on.
void addSureness(paper::Document& document, const ShownPlan& shown);

} // namespace icr::ui
