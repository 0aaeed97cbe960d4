#include "core/notebook/Notebook.h"

#include "core/project/document/Invalidation.h"

#include <algorithm>

namespace icr {

bool holdsFor(const StudyResults& results, const StudyChoice& choice, const Project& open)
{
    if (!choice.openProject) {
        return true;
    }
    Project now = open;
    if (!applyChoice(choice, now)) {
        return false;
    }
    const ProjectResults& studied = results.projects.front();
    if (std::ranges::count(studied.runs, now.seed, &RunResults::seed) > 0) {
        now.seed = studied.project.seed;
    }
    const Invalidation invalid = invalidatedBy(studied.project, now);
    return !invalid.scenario() && !invalid.search && !invalid.criterion;
}

} // namespace icr
