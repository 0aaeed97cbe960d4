#pragma once

#include "core/io/reports/StudyReport.h"
#include "core/lesson/Lesson.h"
#include "ui/person/session/MethodRuns.h"

namespace icr::ui {

/// What the workspaces show at one moment, by value. Any thread may read figures from it.
struct Readings {
    std::optional<ShownPlan> shown;
    MethodRuns runs;
    /// The one on show. It may be missing, as may the study.
    std::optional<SearchProgress> generation;
    std::shared_ptr<const StudyReport> study;
    /// The lesson's project, without its edits.
    std::shared_ptr<const Project> original;
    std::stop_token stop;
};

/// As markup, with the figures in bold. With no readings, each figure is an ellipsis.
[[nodiscard]] Result<QString> writeOut(const Passage& passage, const Readings* readings);

struct Marking {
    bool solved = false;
    /// The praise or a hint, as markup.
    QString words;
};

[[nodiscard]] Result<Marking> judge(const Exercise& exercise, const Readings& readings,
                                    const QString& answer);

/// The number to type for an exercise that asks for one.
[[nodiscard]] Result<QString> rightAnswer(const Exercise& exercise, const Readings& readings);

} // namespace icr::ui
