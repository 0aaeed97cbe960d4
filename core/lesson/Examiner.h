#pragma once

#include "core/lesson/Answers.h"
#include "core/lesson/Readings.h"
#include "core/lesson/Rehearsal.h"

namespace icr {

struct Verdict {
    /// What the attempt changed although the exercise fixes it. There are no readings then.
    std::optional<Aspect> changed;
    /// The first action rule that its plan breaks.
    std::optional<Diagnostic> brokenRule;
    /// The place of the first check that fails.
    std::optional<std::size_t> unmet;
    Readings readings;

    bool isSolved() const { return !changed && !brokenRule && !unmet; }
};

/// For `Attempt::project`.
std::string attemptedProject(const Project& shown, const Project& staged);

/// Such as "the rules".
std::string_view inWords(Aspect aspect);

/// Marks attempts from what they hold, under the lesson's own last scene. The window and the
/// lecturer both use it, so they agree. Threads may share one.
class Examiner {
public:
    /// A study that the scene asks for is run, unless its report is given.
    [[nodiscard]] static Result<Examiner> of(std::shared_ptr<const Lesson> lesson,
                                             std::shared_ptr<const StudyReport> study = {},
                                             const std::stop_token& stop = {});

    [[nodiscard]] Result<Verdict> mark(const Attempt& attempt,
                                       const std::stop_token& stop = {}) const;

private:
    bool allows(Aspect aspect) const;
    Result<Project> projectOf(const Attempt& attempt) const;
    std::optional<Aspect> fixedButChanged(const Project& project) const;
    bool isOtherPerson(const Values& person, const Project& project,
                       const Scenario& scenario) const;

    std::shared_ptr<const Lesson> m_lesson;
    StagedScene m_staged;
    std::shared_ptr<const StudyReport> m_study;
};

} // namespace icr
