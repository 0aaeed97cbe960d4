#pragma once

#include "ui/export/ArtworkStyle.h"
#include "ui/export/Rendering.h"
#include "ui/jobs/JobControl.h"
#include "ui/study/StudyView.h"

#include <filesystem>

namespace icr::ui {

struct StudyExport {

    StudyView view;
    /// Its range is for the axes that show shares.
    ArtworkStyle style;
    int dotsPerInch = defaultDotsPerInch;
    /// Whether the projects keep their tables of people.
    bool withTables = false;
    /// Of the open project. The tables are no more readable than it.
    std::filesystem::path original;
    /// Of the four charts on show, as one figure. With none, every figure of every project is
    /// written in every format.
    std::optional<FileFormat> format;
};

/// The work of exporting a study, for a job: every table, the settings, and figures.
/// It makes a new folder inside `parent`, and returns it. The interface thread paints the figures,
/// one in each frame.
[[nodiscard]] Result<std::filesystem::path>
exportStudy(const StudyExport& study, const std::filesystem::path& parent, JobControl& control);

} // namespace icr::ui
