#include "core/study/StudyChoice.h"

namespace icr {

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
    }
    return {};
}

} // namespace icr
