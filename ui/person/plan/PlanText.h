#pragma once

#include "ui/person/session/PersonCase.h"

namespace icr::ui {

/// The words of a plan's page. What lies above and below the pictures is HTML.
struct PlanText {
    QString title;
    QString head;
    QString foot;
    QString styleSheet;
};

PlanText planText(const ShownPlan& shown);

} // namespace icr::ui
