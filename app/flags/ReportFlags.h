#pragma once

#include "app/flags/SharedFlags.h"
#include "core/report/Report.h"

namespace icr::cli {

void addSections(const Flags& flags, std::set<ReportSection>& sections);

/// Of a built-in project or a file. With no sections, it has all that the project offers.
[[nodiscard]] Result<paper::Document> reportOn(const std::string& project,
                                               const std::set<ReportSection>& sections,
                                               const CommonArguments& common);

} // namespace icr::cli
