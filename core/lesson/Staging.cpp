#include "core/lesson/Staging.h"

#include "core/base/Text.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/Sketch.h"
#include "core/project/fitting/FitProject.h"

namespace icr {
namespace {

Result<VariableId> idOfNamed(const Project& project, std::string_view name)
{
    if (const ProjectVariable* variable = findVariable(project, name)) {
        return variable->id;
    }
    return fail("the project has no variable {}", quote(name));
}

} // namespace

Result<Project> stageProject(Project project, const Scene& scene, const std::stop_token& stop)
{
    const Project original = project;
    project.classifier.kind = scene.classifier.value_or(project.classifier.kind);
    project.search = scene.search.value_or(project.search);
    project.localSearch = scene.localSearch.value_or(project.localSearch);
    project.cautious = scene.cautious.value_or(project.cautious);
    project.method = scene.method.value_or(project.method);
    project.target = scene.target.value_or(project.target);
    project.aim.reset();
    for (const std::string& name : scene.locked) {
        const auto id = idOfNamed(project, name);
        ICR_TRY(id);
        findVariable(project, *id)->rule.change = Permission::Locked;
    }
    for (const NamedEdge& named : scene.removedEdges) {
        const auto cause = idOfNamed(project, named.cause);
        ICR_TRY(cause);
        const auto effect = idOfNamed(project, named.effect);
        ICR_TRY(effect);
        if (!Sketch(project).contains({*cause, *effect})) {
            return fail("the project has no edge from {} to {}", quote(named.cause),
                        quote(named.effect));
        }
        project = removeEdge(std::move(project), {*cause, *effect});
    }
    const std::vector<VariableId> outdated = outdatedFits(original, project);
    return outdated.empty() ? project : refitVariables(project, outdated, stop);
}

Result<NodeId> findFeature(const Model& model, std::string_view name)
{
    const auto node = model.graph().find(name);
    if (!node || *node == model.outcome()) {
        std::vector<std::string> names;
        std::ranges::transform(model.features(), std::back_inserter(names),
                               [&](NodeId feature) { return model.name(feature); });
        return fail("the project has no feature {}; it has {}", quote(name), quoteList(names));
    }
    return *node;
}

} // namespace icr
