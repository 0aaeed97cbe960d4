#pragma once

#include "core/io/reports/StudyReport.h"

#include <filesystem>

namespace icr {

/// For each project a different file name without an extension, made of letters, digits, `-` and
/// `_`, so that no file system or shell minds it.
std::vector<std::string> fileStems(const StudyResults& results);

/// The settings and seeds in words, and the command that runs the study again from its folder.
std::string describeSettings(const StudyReport& report);

/// Writes every table, settings.txt and the projects as they were run. Makes the folder if need be.
/// Their tables lose the columns that the model does not use. After a failure or a kill, the folder
/// holds the earlier study or this one, and never a mix.
[[nodiscard]] Result<void> writeStudyFolder(const StudyReport& report,
                                            const std::filesystem::path& folder,
                                            std::optional<Publication> source = {},
                                            const std::stop_token& stop = {});

/// With its parents. An error starts with the path.
[[nodiscard]] Result<void> makeFolder(const std::filesystem::path& folder);

} // namespace icr
