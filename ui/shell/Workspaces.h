#pragma once

#include "ui/services/Workspace.h"

namespace icr::ui {

/// In the order of their pages.
std::vector<Workspace*> makeWorkspaces(const Services& services);

} // namespace icr::ui
