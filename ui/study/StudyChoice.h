#pragma once

#include "core/io/reports/StudyPublished.h"

namespace icr::ui {

enum class ClassifierChoice { Own, Logistic, ReproductionForest, OriginalForest };
enum class SearchChoice { Own, Published, Custom };

/// All that the user chooses for a study.
struct StudyChoice {
    /// Whether the project that is open in the window takes part.
    bool openProject = false;
    /// Built-in names and paths.
    std::vector<std::string> projects;
    StudySettings settings;
    /// None leaves each project its own.
    std::optional<Seed> seed;
    ClassifierChoice classifier = ClassifierChoice::Own;
    SearchChoice search = SearchChoice::Own;
    /// For a custom search.
    SearchOptions customSearch;
    bool localSearch = true;

    bool operator==(const StudyChoice&) const = default;
};

/// The five study models under the published protocol, with the default search.
StudyChoice publishedChoice();

/// Reads the projects, the open one first, and applies the choice to them.
[[nodiscard]] Result<std::vector<Project>> projectsOf(const StudyChoice& choice,
                                                      const Project& open);

} // namespace icr::ui
