#include "core/lesson/Staging.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/io/tables/People.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/HiddenCauses.h"
#include "core/project/editing/Sketch.h"
#include "core/project/fitting/FitProject.h"
#include "core/project/fitting/Rewiring.h"

namespace icr {
namespace {

Result<VariableId> idOfNamed(const Project& project, std::string_view name)
{
    if (const ProjectVariable* variable = findVariable(project, name)) {
        return variable->id;
    }
    return fail("the project has no variable {}", quote(name));
}

Result<Project> withoutUnmeasured(Project project, const Scene& scene, const std::stop_token& stop)
{
    std::set<VariableId> ids;
    for (const std::string& name : scene.unmeasured) {
        ICR_TRY(idOfNamed(project, name).map([&](VariableId id) { ids.insert(id); }));
    }
    return ids.empty()
               ? project
               : withTable(std::move(project), stop).and_then([&](Project tabled) {
                     tabled = withoutUnusedColumns(removeVariables(std::move(tabled), ids));
                     std::vector<VariableId> rest(tabled.variables.size());
                     std::ranges::transform(tabled.variables, rest.begin(), &ProjectVariable::id);
                     return refitVariables(std::move(tabled), rest, {.stop = stop});
                 });
}

Result<Project> withSupposed(Project project, const Scene& scene)
{
    SupposedCause cause;
    for (const auto& [name, strength] : scene.supposed) {
        const auto id = idOfNamed(project, name);
        ICR_TRY(id);
        cause.strengths[*id] = parseNumber(strength).value_or(gap);
    }
    return scene.supposed.empty() ? std::move(project) : supposeHidden(std::move(project), cause);
}

} // namespace

Result<Project> stageProject(Project project, const Scene& scene, const std::stop_token& stop)
{
    ICR_TRY(withoutUnmeasured(project, scene, stop).map([&](Project own) {
        project = std::move(own);
    }));
    const Project original = project;
    project.classifier.kind = scene.classifier.value_or(project.classifier.kind);
    if (!scene.formula.empty()) {
        project.classifier.kind = ClassifierKind::Formula;
        project.classifier.formula = scene.formula;
    }
    project.classifier.causesOnly = scene.causesOnly.value_or(project.classifier.causesOnly);
    project.search = scene.search.value_or(project.search);
    project.cautious = scene.cautious.value_or(project.cautious);
    project.method = scene.method.value_or(project.method);
    project.target = scene.target.value_or(project.target);
    if (scene.target || !scene.project.starts_with('{')) {
        project.aim.reset();
    }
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
    return withSupposed(std::move(project), scene).and_then([&](Project own) {
        return refitOutdated(original, std::move(own), stop);
    });
}

Result<Action> changesOf(const Model& model, const std::vector<NamedValue>& named)
{
    Action changes;
    for (const auto& [name, text] : named) {
        const auto node = findFeature(model, name);
        ICR_TRY(node);
        const auto value = text.empty() ? gap : parseValue(model, *node, text);
        ICR_TRY(value);
        changes.push_back({*node, *value});
    }
    return changes;
}

Result<Values> personOf(const Model& model, const std::vector<NamedValue>& named)
{
    const auto changes = changesOf(model, named);
    ICR_TRY(changes);
    Values values(model.size());
    for (const NodeId node : model.features()) {
        const auto given = std::ranges::find(*changes, node, &Change::node);
        if (given == changes->end()) {
            return fail("the person has no value for \"{}\"", model.name(node));
        }
        values[node] = given->value;
    }
    return values;
}

std::vector<NamedValue> namedValuesOf(const Model& model, const Action& changes)
{
    std::vector<NamedValue> named;
    for (const auto& [node, value] : changes) {
        named.push_back({model.name(node), isGap(value) || !model.levels(node).empty()
                                               ? model.format(node, value)
                                               : formatExact(value)});
    }
    return named;
}

std::vector<NamedValue> namedValuesOf(const Model& model, const Values& person)
{
    Action all;
    for (const NodeId node : model.features()) {
        all.push_back({node, person[node]});
    }
    return namedValuesOf(model, all);
}

Result<NodeId> findFeature(const Model& model, std::string_view name)
{
    const auto node = model.graph().find(name);
    if (!node || *node == model.outcome() || model.isHidden(*node)) {
        std::vector<std::string> names;
        std::ranges::transform(model.features(), std::back_inserter(names),
                               [&](NodeId feature) { return model.name(feature); });
        return fail("the project has no feature {}; it has {}", quote(name), quoteList(names));
    }
    return *node;
}

} // namespace icr
