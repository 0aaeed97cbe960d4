#pragma once

#include "ui/services/Services.h"

class QMenu;
class QWidget;

namespace icr::ui {

/// Saves the open project's graph in each format, or copies it as DAGitty code. What a format
/// cannot hold is reported. The parent owns the menu.
QMenu* graphExportMenu(const Services& services, QWidget& parent);

} // namespace icr::ui
