#pragma once

#include "ui/person/applicants/Applicants.h"
#include "ui/widgets/Grid.h"

namespace icr::ui {

/// A row for each of the file's, which has only its reference so far.
Grid emptyApplicantGrid(const PeopleFile& file);

std::vector<Cell> applicantRow(const Applicant& applicant);

inline constexpr int applicantPlanColumn = 3;

} // namespace icr::ui
