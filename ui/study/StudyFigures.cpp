#include "ui/study/StudyFigures.h"

#include "ui/study/ActionFigures.h"
#include "ui/study/AuditFigures.h"
#include "ui/study/MeasureFigures.h"

namespace icr::ui {

std::span<const StudyFigure> studyFigures()
{
    using enum StudyFigure::Needs;
    static constexpr auto figures = std::to_array<StudyFigure>({
        {"improvement", "charts",
         [](const StudyView& view) { return measureFigure(view, Measure::Improved); }},
        {"acceptance", "charts",
         [](const StudyView& view) { return measureFigure(view, Measure::Accepted); }},
        {"refit", "charts",
         [](const StudyView& view) { return measureFigure(view, Measure::AcceptedRefit); }, false,
         Refits},
        {"cost", "charts",
         [](const StudyView& view) { return measureFigure(view, Measure::Cost); }},
        {"variables", "variables", variablesFigure},
        {"roles", "variables", rolesFigure, true},
        {"retraining", "retraining", retrainingFigure, false, Rounds},
        {"audit-reach", "groups", [](const StudyView& view) { return auditFigures(view).reach; },
         true},
        {"audit-cost", "groups", [](const StudyView& view) { return auditFigures(view).cost; },
         true},
    });
    return figures;
}

bool StudyFigure::canShow(const StudyView& shown) const
{
    return (shown.project || !showsOneProject) &&
           (needs != Needs::Rounds || shown.results().settings.rounds > 0);
}

} // namespace icr::ui
