#include "ui/study/ChosenProjects.h"

#include "core/io/project/BuiltInProjects.h"

namespace icr::ui {

StudyChoice publishedChoice()
{
    return {.projects = studyModelNames()};
}

StudyChoice quickChoice()
{
    return {.projects = studyModelNames(), .settings = quickStudy()};
}

Result<std::vector<Project>> projectsOf(const StudyChoice& choice, const Project& open)
{
    std::vector<Project> projects;
    if (choice.openProject) {
        projects.push_back(open);
    }
    for (const std::string& name : choice.projects) {
        auto loaded = openProject(name);
        ICR_TRY(loaded);
        if (loaded->project.name.empty()) {
            loaded->project.name = std::filesystem::path(name).stem().string();
        }
        projects.push_back(std::move(loaded->project));
    }
    for (Project& project : projects) {
        ICR_TRY(applyChoice(choice, project));
    }
    return projects;
}

} // namespace icr::ui
