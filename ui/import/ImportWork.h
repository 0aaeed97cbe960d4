#pragma once

#include "ui/import/ImportSession.h"

// The parts of an import that run in the background.

namespace icr::ui {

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
};

[[nodiscard]] Result<Project> makeProject(const ImportOrder& order, JobControl& control);

/// The settings that give a project's table back as it is.
std::vector<ColumnSetting> settingsOf(const Project& project);

/// True also for a graph with a mistake in it, so that the graph reader gets to name the mistake.
bool isGraphFile(const QString& path, std::string_view bytes);

/// As UTF-8. Refuses a file too large to be a graph.
[[nodiscard]] Result<std::string> graphTextOf(const std::string& bytes);

} // namespace icr::ui
