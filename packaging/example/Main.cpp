#include "core/io/project/BuiltInProjects.h"
#include "core/project/document/Scenario.h"

int main()
{
    const icr::Scenario scenario = icr::prepare(icr::openProject("wcgs")->project).value();
    const auto recourse = icr::findRecourse(scenario.context, scenario.rejected().at(0).values, {});
    const icr::Plan& plan = recourse.value().recommendations.front().plan;
    fmt::print("Costs {:.2f}, improves with chance {:.3f}\n", plan.cost, plan.improvement.value);
}
