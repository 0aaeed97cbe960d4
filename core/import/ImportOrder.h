#pragma once

#include "core/io/tables/TableReader.h"
#include "core/project/fitting/FitProject.h"

namespace icr {

/// What the user has said about one column.
struct ColumnSetting {
    ColumnChoice choice;
    Permission permission = Permission::Any;
    /// Unset until they tick or clear it.
    std::optional<bool> use;
};

/// All that it takes to make a project, by value.
struct ImportOrder {
    std::string name;
    /// Null for a graph alone.
    std::shared_ptr<const ImportedTable> table;
    /// Empty for a table alone.
    Diagram diagram;
    FitOptions options;
    /// Of the columns to use.
    std::vector<ColumnSetting> settings;
    /// Columns that become no variable, but stay in the table so that one can be added later.
    std::vector<ColumnChoice> spare;
    /// The project that the table came from, if any.
    std::shared_ptr<const Project> base;
    /// Also for the values of an outcome that has more than two.
    bool keepsSpare = false;
};

[[nodiscard]] Result<Project> makeProject(const ImportOrder& order, const FitControl& control);

/// The settings that give a project's table back as it is.
std::vector<ColumnSetting> settingsOf(const Project& project);

} // namespace icr
