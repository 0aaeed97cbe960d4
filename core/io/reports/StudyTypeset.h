#pragma once

#include "core/io/reports/StudyReport.h"
#include "core/paper/Document.h"

namespace icr {

/// Two decimals, but three significant digits for a cost below 0.1 or from 10.
std::string formatSpread(const Spread& spread, Measure measure);

/// The results as one table for each project. With a source, a row of its figures follows each of
/// ours.
paper::Document resultsDocument(const StudyReport& report, std::optional<Publication> source = {},
                                Base base = Base::Acted);

/// Each method's cost, averaged over all experiments.
paper::Document costsDocument(const StudyReport& report);

} // namespace icr
