#pragma once

#include "core/lesson/Readings.h"

#include <QString>

namespace icr::ui {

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
