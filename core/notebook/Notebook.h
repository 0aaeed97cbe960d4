#pragma once

#include "core/notebook/PinnedPlan.h"
#include "core/study/StudyChoice.h"
#include "core/study/StudyResults.h"

namespace icr {

struct KeptStudy {
    /// What it was started with.
    StudyChoice choice;
    /// Never null.
    std::shared_ptr<const StudyResults> results;
    double seconds = 0;
};

/// What a project remembers beside its model. It is saved with the project, but no undo touches it.
/// Copies share the study.
struct Notebook {
    std::optional<NotedPerson> person;
    std::vector<PinnedPlan> pins;
    /// For the next study.
    std::optional<StudyChoice> studyChoice;
    std::optional<KeptStudy> study;

    bool empty() const { return !person && pins.empty() && !studyChoice && !study; }
};

/// Whether the study's choice would still give these results for the project that is open. One of
/// the study's own runs counts as that project.
bool holdsFor(const StudyResults& results, const StudyChoice& choice, const Project& open);

} // namespace icr
