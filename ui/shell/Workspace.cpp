#include "ui/shell/Workspace.h"

#include "ui/model/ModelWorkspace.h"
#include "ui/person/PersonWorkspace.h"
#include "ui/study/StudyWorkspace.h"

namespace icr::ui {

std::vector<Workspace*> makeWorkspaces(const Services& services)
{
    std::vector<Workspace*> workspaces;
    // Model
    workspaces.push_back(new ModelWorkspace(services));

    // Data

    // Person
    workspaces.push_back(new PersonWorkspace(services));

    // Study
    workspaces.push_back(new StudyWorkspace(services));

    return workspaces;
}

} // namespace icr::ui
