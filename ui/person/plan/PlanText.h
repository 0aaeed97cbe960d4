#pragma once

#include "ui/person/session/PersonCase.h"

namespace icr::ui {

/// The words of a plan's page. All but the title is HTML.
struct PlanText {
    QString title;
    /// Who it is for, what to do, and what that is likely to bring.
    QString head;
    /// How sure we are.
    QString sureness;
    /// The technical footnote.
    QString foot;
    QString styleSheet;
};

PlanText planText(const ShownPlan& shown);

} // namespace icr::ui
