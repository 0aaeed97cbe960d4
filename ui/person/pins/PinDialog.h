#pragma once

#include "core/notebook/PinnedPlan.h"
#include "ui/person/session/PersonSession.h"

class QWidget;

namespace icr::ui {

/// Asks for a name and a note, and pins the plan that is on show now. It returns at once.
void pinShownPlan(const PersonSession& session, QWidget& parent);

/// The same for the name and the note of the pinned plan at this place.
void editPin(Document& document, std::size_t place, QWidget& parent);

} // namespace icr::ui
