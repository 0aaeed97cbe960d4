#pragma once

#include "core/notebook/Notebook.h"
#include "core/paper/Document.h"
#include "core/project/fitting/FitControl.h"

namespace icr {

enum class ReportSection : std::uint8_t { Data, Graph, Equations, Effects, Settings, Pins, Study };

/// As on the command line.
inline constexpr std::array<std::string_view, 7> reportSectionNames{
    "data", "graph", "equations", "effects", "settings", "pins", "study"};

/// Those that there is something to say in.
std::set<ReportSection> sectionsOnOffer(const Notebook& notebook);

struct ReportOrder {
    std::set<ReportSection> sections;
    /// What `icr report` is to be given to open the project as it is.
    std::vector<std::string> arguments;
    std::string date;
};

/// What the methods and results of a paper need. Fails if it is cancelled.
[[nodiscard]] Result<paper::Document> writeReport(const Project& project, const Notebook& notebook,
                                                  const ReportOrder& order,
                                                  const FitControl& control = {});

} // namespace icr
