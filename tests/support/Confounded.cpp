#include "tests/support/Confounded.h"

#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "core/project/fitting/FitProject.h"
#include "core/project/fitting/Rewiring.h"
#include "tests/support/Checks.h"
#include "tests/support/PlainModels.h"

namespace icr::test {

Project confoundedProject()
{
    Project project = typedProject({{"a", "normal(0, 1)", {.change = Permission::Locked}},
                                    {"x", "0.5*a + 0.6*u + normal(0, 0.8)"},
                                    {"y", "bernoulli(sigmoid(-0.3 + 0.8*x - 0.5*a + 1.5*u))"},
                                    {"u", "normal(0, 1)"}});
    project.variables.back().latent = true;
    return project;
}

Project fittedWithoutLatent(const Project& typed)
{
    std::set<VariableId> latent;
    std::vector<VariableId> measured;
    for (const ProjectVariable& variable : typed.variables) {
        if (variable.latent) {
            latent.insert(variable.id);
        } else {
            measured.push_back(variable.id);
        }
    }
    return must(refitVariables(
        withoutUnusedColumns(removeVariables(must(withTable(typed, {})), latent)), measured));
}

VariableId idNamed(const Project& project, std::string_view name)
{
    return findVariable(project, name)->id;
}

} // namespace icr::test
