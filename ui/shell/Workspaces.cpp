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
    auto* model = new ModelWorkspace(services);
    auto* data = new DataWorkspace(services);
    auto* person = new PersonWorkspace(services);
    auto* study = new StudyWorkspace(services);
    return {model,
            data,
            person,
            study,
            new AuditWorkspace(services),
            new LearnWorkspace(services, *person, *study)};
}

} // namespace icr::ui
