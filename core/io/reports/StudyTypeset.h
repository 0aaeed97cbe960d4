#pragma once

#include "core/io/reports/StudyReport.h"

namespace icr {

/// Two decimals, but three significant digits for a cost below 0.1 or from 10. `sign` stands
/// between mean and deviation.
std::string formatSpread(const Spread& spread, Measure measure, std::string_view sign = " ± ");

/// Text that prints as it reads.
std::string escapeLatex(std::string_view text);

/// The results as one booktabs table for each project. With a source, a row of its figures
/// follows each of ours.
std::string resultsLatex(const StudyReport& report, std::optional<Publication> source = {},
                         Base base = Base::Acted);

/// Each method's cost, averaged over all experiments, as one booktabs table.
std::string costsLatex(const StudyReport& report);

/// The results again. The source's means stand in brackets beside ours.
std::string resultsMarkdown(const StudyReport& report, std::optional<Publication> source = {});

} // namespace icr
