#pragma once

#include "core/project/document/Project.h"
#include "core/study/StudySettings.h"

namespace icr {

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

    bool operator==(const StudyChoice&) const = default;
};

/// Replaces the project's seed, classifier and search where the choice says so.
[[nodiscard]] Result<void> applyChoice(const StudyChoice& choice, Project& project);

} // namespace icr
