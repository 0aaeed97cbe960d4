#pragma once

#include "ui/model/ModelEditor.h"

class QWidget;

namespace icr::ui {

/// A strip that asks for the outcome's phrase when the user chooses an outcome that has none.
QWidget* phraseBar(const Services& services, ModelEditor& editor);

} // namespace icr::ui
