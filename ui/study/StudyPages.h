#pragma once

#include "ui/study/FiguresTab.h"

namespace icr::ui {

// What the tabs of figures show.
void fillMeasures(const StudyView& view, FigureGrid& grid);
void fillVariables(const StudyView& view, FigureGrid& grid);
void fillRetraining(const StudyView& view, FigureGrid& grid);

/// Stands in for the tabs until there are results.
QWidget* makeInvitation(const std::function<void()>& rerunPublished);

} // namespace icr::ui
