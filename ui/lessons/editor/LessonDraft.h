#pragma once

#include "core/lesson/Lesson.h"

#include <QString>

namespace icr::ui {

/// A lesson as its author types it, which may hold mistakes.
struct LessonDraft {
    struct Step {
        Scene scene;
        QString text;
        QString question;
        /// With semicolons between them.
        QString choices;
    };

    struct Check {
        /// The name of a live figure, or "answer".
        QString figure = "improvement";
        /// Each is empty, a number, a percentage or the name of a figure.
        QString min;
        QString max;
        QString hint;
        double slack = 0;
    };

    QString title;
    QString summary;
    std::vector<Step> steps;
    std::vector<Check> checks{{.min = "90%"}};
    std::set<Aspect> changes{Aspect::Plan};
    std::optional<Scene> solution;
    QString praise;
};

LessonDraft draftOf(const Lesson& lesson);

/// An error names the step or the check.
[[nodiscard]] Result<Lesson> lessonOf(const LessonDraft& draft);

} // namespace icr::ui
