#pragma once

#include "ui/theme/Theme.h"

namespace icr::ui {

/// Styles every widget of the application. Once there is a style sheet it must never be cleared:
/// Qt 6.4 then loses track of the widgets that it has styled, and crashes at a later change.
void applyStyleSheet(const Look& look);

} // namespace icr::ui
