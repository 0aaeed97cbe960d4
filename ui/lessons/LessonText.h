#pragma once

#include "core/lesson/Answers.h"
#include "core/lesson/Readings.h"

#include <QString>

namespace icr::ui {

/// As markup, with the figures in bold. With no readings, each figure is an ellipsis.
[[nodiscard]] Result<QString> writeOut(const Passage& passage, const Readings* readings);

struct Marking {
    bool solved = false;
    /// The praise or a hint, as markup.
    QString words;
    /// As it is to be kept.
    Attempt attempt;
};

/// Marks it as the lecturer will, under the project of the readings.
[[nodiscard]] Result<Marking> judge(const std::shared_ptr<const Lesson>& lesson, Attempt attempt,
                                    const Readings& readings);

/// The number to type for an exercise that asks for one.
[[nodiscard]] Result<QString> rightAnswer(const Exercise& exercise, const Readings& readings);

} // namespace icr::ui
