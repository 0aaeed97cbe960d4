#pragma once

#include "core/io/tables/TableReader.h"
#include "core/project/fitting/FitProject.h"

namespace icr {

/// All that it takes to make a project, by value.
struct ImportOrder {
    std::string name;
    /// Null for a graph alone.
    std::shared_ptr<const ImportedTable> table;
    /// Empty for a table alone.
    Diagram diagram;
    FitOptions options;
    /// The project that the table came from, if any.
    std::shared_ptr<const Project> base;
};

/// The one way from files to a project, for the window and the command line alike. The project
/// keeps only the columns that its variables and steps name.
[[nodiscard]] Result<FittedProject> makeProject(const ImportOrder& order, Inquiry& inquiry,
                                                const FitControl& control);

/// The choices that give a project's table back as it is.
std::vector<ColumnChoice> choicesOf(const Project& project);

} // namespace icr
