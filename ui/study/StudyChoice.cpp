#include "ui/study/StudyChoice.h"

#include "core/io/project/BuiltInProjects.h"

namespace icr::ui {
namespace {

Result<void> applyChoice(const StudyChoice& choice, Project& project)
{
    project.seed = choice.seed.value_or(project.seed);
    ClassifierSettings& classifier = project.classifier;
    if (choice.classifier == ClassifierChoice::Logistic) {
        classifier.kind = ClassifierKind::Logistic;
    } else if (choice.classifier != ClassifierChoice::Own) {
        classifier.kind = ClassifierKind::Forest;
        classifier.forest = choice.classifier == ClassifierChoice::OriginalForest
                                ? originalPaperForest
                                : ForestSettings();
    }
    if (choice.search == SearchChoice::Published) {
        const auto preset = findPreset(project, "published");
        if (!preset) {
            return fail("{}: only the study models have published NSGA-II sizes; choose another "
                        "search",
                        project.name);
        }
        project.search = *preset;
    } else if (choice.search == SearchChoice::Custom) {
        project.search = choice.customSearch;
        project.localSearch = choice.localSearch;
    }
    return {};
}

} // namespace

StudyChoice publishedChoice()
{
    return {.projects = studyModelNames()};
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
