#pragma once

#include "ui/lessons/Readings.h"

namespace icr::ui {

struct LiveValue {
    /// NaN for an action.
    double number = 0;
    QString text;
};

/// Fails if the workspaces do not show what the figure needs. Some figures take a search.
[[nodiscard]] Result<LiveValue> valueOf(const LiveFigure& figure, const Readings& readings);

} // namespace icr::ui
