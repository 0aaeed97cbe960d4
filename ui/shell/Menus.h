#pragma once

#include "ui/services/Workspace.h"

namespace icr::ui {

class MainWindow;

void addMenus(MainWindow& window, const Services& services,
              const std::vector<Workspace*>& workspaces, const QList<QAction*>& pageActions);

} // namespace icr::ui
