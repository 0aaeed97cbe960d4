#include "tests/support/Notebooks.h"

#include "core/advice/Advise.h"
#include "tests/support/KnownTruth.h"
#include "tests/support/Studies.h"

namespace icr::test {

LoadedWork workWithEverything()
{
    Project project = fitSample(badgeProject(), 120, Seed{2});
    Table table = *project.table;
    table.columns.push_back({.name = "diagnosis", .values = std::vector(120, 4711.25)});
    project.table = std::make_shared<const Table>(std::move(table));

    const Values values({-1, 0, 0.25});
    const NotedPerson person{"Typed in", {}, noteFeatures(project, values)};
    const PersonAdvice advice = must(icr::advise(values, project));
    const Plan& plan = advice.plans[0].recommendation.plan;
    const PinnedPlan pin{
        .name = "=Größe \"A\"",
        .note = "two\nlines",
        .person = person,
        .steps = {{{project.variables[0].id, "skill", plan.action.at(0).value}, "-1", "1.2"}},
        .cost = plan.cost,
        .favourable = advice.search.favourable,
        .improvement = plan.improvement,
        .acceptance = plan.acceptance,
        .interval = advice.plans[0].trust.intervals->improvement,
        .warning = "This takes \"badge\" to 9.",
        .basis = std::make_shared<const Project>(project)};

    const StudyChoice choice{
        .openProject = true,
        .projects = {"5var-skill"},
        .settings = {.targets = {0.75, 0.9}, .individuals = 3, .runs = 2, .rounds = 1}};
    const auto results = std::make_shared<const StudyResults>(
        must(runStudy({project, shippedProject("5var-skill")}, choice.settings)));
    const StudyChoice next{.projects = {"wcgs", "/home/me/secret.icr"},
                           .seed = Seed{UINT64_MAX},
                           .classifier = ClassifierChoice::Logistic,
                           .search = SearchChoice::Custom,
                           .customSearch = {20, 30, 0.5, 0.25, 0, false}};
    return {project, {person, {pin}, next, KeptStudy{choice, results, 1.5}}};
}

} // namespace icr::test
