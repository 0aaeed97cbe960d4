#include "ui/shell/Workspace.h"

namespace icr::ui {

std::vector<Workspace*> makeWorkspaces([[maybe_unused]] const Services& services)
{
    std::vector<Workspace*> workspaces;
    // Model

    // Data

    // Person

    // Study

    return workspaces;
}

} // namespace icr::ui
