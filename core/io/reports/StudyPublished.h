#pragma once

#include "core/io/reports/StudyReport.h"

namespace icr {

/// datasets/reference/published.csv.
std::string_view publishedCsv();

/// The published rows for the project's model. Empty unless it is one of the study models, with
/// the name, equations and action rules that it ships with.
std::vector<ArmSummary> publishedResults(const Project& project, Publication source);

/// The built-in projects that the published study ran.
const std::vector<std::string>& studyModelNames();

/// Small enough for a classroom, and it fills every chart.
inline StudySettings quickStudy()
{
    return {.individuals = 40, .runs = 3, .rounds = 3};
}

} // namespace icr
