#include "ui/study/ChosenProjects.h"

#include "core/base/Paths.h"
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

bool hasTableFromFile(const StudyChoice& choice, const StudyResults& results)
{
    const std::size_t first = choice.openProject ? 1 : 0;
    for (std::size_t at = 0; at < choice.projects.size() && first + at < results.projects.size();
         ++at) {
        if (results.projects[first + at].project.table &&
            std::ranges::count(builtInProjects(), choice.projects[at], &BuiltInProject::name) ==
                0) {
            return true;
        }
    }
    return false;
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
            loaded->project.name = textOfPath(pathOfText(name).stem());
        }
        projects.push_back(std::move(loaded->project));
    }
    for (Project& project : projects) {
        ICR_TRY(applyChoice(choice, project));
    }
    return projects;
}

} // namespace icr::ui
