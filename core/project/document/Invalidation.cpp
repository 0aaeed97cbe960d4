#include "core/project/document/Invalidation.h"

#include "core/recourse/confidence/Constraints.h"
#include "core/recourse/confidence/StepEvidence.h"

#include <algorithm>

namespace icr {
namespace {

// The bindings name every member, so that a new one does not compile until it is given its place.

void compare(const ProjectVariable& before, const ProjectVariable& after, Invalidation& invalid)
{
    const auto& [id, definition, rule, label, position, fitted, mechanism, latent, trends, answers,
                 wording, strengths, tier, arrowRules, rivals, pooled, origins] = before;
    invalid.model |= id != after.id || definition != after.definition || fitted != after.fitted ||
                     mechanism != after.mechanism || latent != after.latent ||
                     trends != after.trends || strengths != after.strengths ||
                     pooled != after.pooled;
    invalid.rules |= rule != after.rule;
    invalid.presentation |= label != after.label || position != after.position ||
                            answers != after.answers || wording != after.wording ||
                            tier != after.tier || arrowRules != after.arrowRules ||
                            rivals != after.rivals || origins != after.origins;
    invalid.words |= label != after.label || wording != after.wording;
}

} // namespace

Invalidation invalidatedBy(const Project& before, const Project& after)
{
    const auto& [name, description, credit, notice, storedNotebook, variables, outcome,
                 unresolvedEdges, table, rows, seed, classifier, maxChanges, method, target,
                 cautious, robust, search, presets, provenSteps, constraints, aim, source, steps,
                 title, showsColumnNames, graphName, staysInData, accepted, story, letter,
                 fileChecksum, ids] = before;
    Invalidation invalid{
        .model = variables.size() != after.variables.size() || outcome != after.outcome ||
                 unresolvedEdges != after.unresolvedEdges || table != after.table ||
                 rows != after.rows || seed != after.seed,
        .classifier = classifier != after.classifier,
        .rules = maxChanges != after.maxChanges || provenSteps != after.provenSteps ||
                 constraints != after.constraints || staysInData != after.staysInData,
        .search = search != after.search || accepted != after.accepted,
        .aim = method != after.method || target != after.target || aim != after.aim,
        .criterion = cautious != after.cautious || robust != after.robust,
        .presentation =
            name != after.name || description != after.description || credit != after.credit ||
            notice != after.notice || presets != after.presets || source != after.source ||
            steps != after.steps || title != after.title || graphName != after.graphName ||
            story != after.story || letter != after.letter || fileChecksum != after.fileChecksum ||
            ids != after.ids,
        .words = name != after.name || story != after.story || title != after.title ||
                 showsColumnNames != after.showsColumnNames};
    for (std::size_t at = 0; at < std::min(variables.size(), after.variables.size()); ++at) {
        compare(variables[at], after.variables[at], invalid);
        invalid.criterion |= after.robust && variables[at].rivals != after.variables[at].rivals;
    }
    invalid.classifier |= invalid.model;
    return invalid;
}

Result<Scenario> prepareAgain(const Project& project, const Project& earlier,
                              const Scenario& scenario, const std::stop_token& stop)
{
    if (invalidatedBy(earlier, project).classifier || project.provenSteps != earlier.provenSteps) {
        return prepare(project, stop, Threads::All);
    }
    ICR_TRY(validateSettings(project, scenario.context.model));
    Scenario result = scenario;
    result.context.maxChanges = project.maxChanges;
    result.context.support = project.staysInData ? result.support : nullptr;
    result.context.constraints = *parseConstraints(project.constraints, result.context.model);
    for (const NodeId node : result.context.model.graph().nodes()) {
        result.context.rules[node] = project.variables[indexOf(node)].rule;
    }
    if (result.context.evidence) {
        result.context.evidence = std::make_shared<const StepEvidence>(
            result.context, result.context.evidence->posterior());
    }
    return result;
}

} // namespace icr
