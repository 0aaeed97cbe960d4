#pragma once

#include "core/paper/Document.h"
#include "core/project/document/Scenario.h"
#include "core/project/fitting/FitControl.h"
#include "core/recourse/actions/Plan.h"

// The sections of a report. It names variables by their columns, as its equations do.

namespace icr {

void addDataSection(paper::Document& document, const Project& project, const Scenario& scenario);
[[nodiscard]] Result<void> addGraphSection(paper::Document& document, const Project& project,
                                           const Model& model, const FitControl& control);
[[nodiscard]] Result<void> addEquationsSection(paper::Document& document, const Project& project,
                                               const Model& model, const FitControl& control);
[[nodiscard]] Result<void> addEffectsSection(paper::Document& document, const Project& project,
                                             const Context& context, const FitControl& control);
void addSettingsSection(paper::Document& document, const Project& project,
                        const Scenario& scenario);

/// What plans may do, and what that costs.
void addRules(paper::Document& document, const Project& project, const Context& context);

/// The name and checksum of a given classifier's file, or nothing.
std::string modelFileInWords(const ClassifierSettings& classifier);

/// A level's label, or a number of at most six digits.
std::string valueInReport(const Project& project, const Model& model, NodeId node, double value);

/// Such as "3.2 to 4.1".
std::string rangeInWords(Interval interval, double factor = 1);

/// With three significant digits, but all that stand before the point.
std::string briefNumber(double value);

} // namespace icr
