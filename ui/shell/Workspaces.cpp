#include "ui/shell/Workspaces.h"

#include "ui/audit/AuditWorkspace.h"
#include "ui/data/DataWorkspace.h"
#include "ui/lessons/LearnWorkspace.h"
#include "ui/model/ModelWorkspace.h"
#include "ui/person/PersonWorkspace.h"
#include "ui/study/StudyWorkspace.h"

namespace icr::ui {

std::vector<Workspace*> makeWorkspaces(const Services& services)
{
    std::vector<Workspace*> workspaces;
    workspaces.push_back(new ModelWorkspace(services));
    workspaces.push_back(new DataWorkspace(services));
    auto* person = new PersonWorkspace(services);
    workspaces.push_back(person);
    auto* study = new StudyWorkspace(services);
    workspaces.push_back(study);
    workspaces.push_back(new AuditWorkspace(services));
    workspaces.push_back(new LearnWorkspace(services, *person, *study));

    return workspaces;
}

} // namespace icr::ui
