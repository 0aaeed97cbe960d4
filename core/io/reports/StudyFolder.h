#pragma once

#include "core/io/reports/StudyCsv.h"

#include <filesystem>
#include <functional>

namespace icr {

struct StudyFolderOptions {
    /// Its figures stand beside ours.
    std::optional<Publication> published;
    /// Whether a project keeps its table, in the columns that its model uses.
    bool withTables = false;
    /// The projects' files. A new file is no more readable than the most private of them.
    std::vector<std::filesystem::path> originals;
    /// Whom the rates of the LaTeX table are over.
    Base base = Base::Acted;
};

/// For each project a different file name without an extension, made of letters, digits, `-` and
/// `_`, so that no file system or shell minds it.
std::vector<std::string> fileStems(const StudyResults& results);

/// Where a study of these projects would put each of them.
std::vector<std::filesystem::path> projectPathsIn(const std::filesystem::path& folder,
                                                  std::span<const Project> projects);

/// The settings and seeds in words, and the command that runs the study again from its folder.
std::string describeSettings(const StudyReport& report, const StudyFolderOptions& options = {});

/// Writes every table, settings.txt and the projects as they were run. Makes the folder if need be.
/// After a failure or a kill, the folder
/// holds the earlier study or this one, and never a mix.
[[nodiscard]] Result<void> writeStudyFolder(const StudyReport& report,
                                            const std::filesystem::path& folder,
                                            const StudyFolderOptions& options = {},
                                            const std::stop_token& stop = {});

/// With its parents. An error starts with the path.
[[nodiscard]] Result<void> makeFolder(const std::filesystem::path& folder);

/// Inside the parent, with a number after the name if that is taken. So an earlier export is never
/// overwritten, nor mixed with this one.
[[nodiscard]] Result<std::filesystem::path> makeNewFolder(const std::filesystem::path& parent,
                                                          std::string_view name);

struct StudyTableOptions {
    std::optional<Publication> published;
    AuditScope audit;
    Base base = Base::Acted;
};

struct StudyTable {
    /// As typed on the command line.
    std::string_view name;
    /// In a study's folder. Empty if it is not written there.
    std::string_view file;
    std::function<std::string(const StudyReport&, const StudyTableOptions&)> write;
    bool showsPublished = false;
};

/// The first is the default.
const std::vector<StudyTable>& studyTables();

} // namespace icr
