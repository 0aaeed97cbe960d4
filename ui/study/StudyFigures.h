#pragma once

#include "ui/charts/Figure.h"
#include "ui/study/StudyView.h"

namespace icr::ui {

/// One figure of a study. Its place in the window, its files in an export and its name on the
/// command line all follow from this.
struct StudyFigure {
    enum class Needs { Nothing, Refits, Rounds };

    const char* name;
    /// The id of the tab that shows it.
    std::string_view view;
    Figure (*draw)(const StudyView&);
    /// Otherwise it also has a form for several.
    bool showsOneProject = false;
    Needs needs = Needs::Nothing;

    bool canShow(const StudyView& shown) const;
};

std::span<const StudyFigure> studyFigures();

} // namespace icr::ui
