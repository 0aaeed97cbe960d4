#include "core/project/editing/HiddenCauses.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/expression/EquationEditing.h"
#include "core/fit/HiddenFit.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/Trends.h"

#include <cmath>

namespace icr {

namespace {

/// Above its effects, if they have places.
Result<Project> withNewHidden(Project project, const std::map<VariableId, double>& effects)
{
    std::string name = "hidden";
    for (int number = 2; findVariable(project, name) != nullptr ||
                         (project.table && project.table->find(name) != nullptr);
         ++number) {
        name = fmt::format("hidden{}", number);
    }
    std::optional<Point> place;
    for (const auto& [id, strength] : effects) {
        if (const std::optional<Point> own = findVariable(project, id)->position) {
            place = Point{place.value_or(Point()).x + own->x / static_cast<double>(effects.size()),
                          std::min(place.value_or(Point{0, own->y}).y, own->y - 90)};
        }
    }
    const auto crowds = [&](const ProjectVariable& other) {
        return other.position && std::abs(other.position->x - place->x) < 140 &&
               std::abs(other.position->y - place->y) < 50;
    };
    while (place && std::ranges::any_of(project.variables, crowds)) {
        place->y -= 50;
    }
    return addVariable(std::move(project), place, name);
}

Result<void> checkStrength(const Project& project, const ProjectVariable& effect, double strength)
{
    ICR_TRY(checkHiddenEffect(project, effect));
    const bool levels = hasLevels(shapeOf(effect.definition).kind);
    if (const double most = levels ? strongestLogOdds : strongestCorrelation;
        !(std::abs(strength) <= most)) {
        return fail("the strength on {} is {}, and must be from {} to {}, not {}",
                    quote(effect.definition.name), levels ? "in log-odds" : "a correlation", -most,
                    most, strength);
    }
    return {};
}

} // namespace

Result<void> checkHiddenEffect(const Project& project, const ProjectVariable& effect)
{
    if (effect.latent || effect.definition.computed || !effect.definition.category.empty()) {
        return fail("{} is {}, so it can have no hidden cause", quote(effect.definition.name),
                    effect.latent                ? "hidden itself"
                    : effect.definition.computed ? "computed"
                                                 : "one of a one-hot set");
    }
    if (project.table && columnOf(project, effect) == nullptr) {
        return fail("the table has no column for {}", quote(effect.definition.name));
    }
    return {};
}

std::vector<VariableId> effectsOf(const Project& project, VariableId cause)
{
    std::vector<VariableId> effects;
    for (const ProjectVariable& variable : project.variables) {
        if (std::ranges::count(parentsOf(project, variable), cause) > 0) {
            effects.push_back(variable.id);
        }
    }
    return effects;
}

Result<Project> markHidden(Project project, VariableId id, bool hidden)
{
    ProjectVariable* variable = findVariable(project, id);
    if (variable == nullptr) {
        return fail("the variable no longer exists");
    }
    const std::string& name = variable->definition.name;
    if (hidden && (name == project.outcome || !namesIn(variable->definition.equation).empty() ||
                   columnOf(project, *variable) != nullptr)) {
        return fail("{} cannot be hidden, since it {}", quote(name),
                    name == project.outcome                   ? "is the outcome"
                    : columnOf(project, *variable) != nullptr ? "has a column in the table"
                                                              : "has causes");
    }
    variable->latent = hidden;
    return withoutStaleTrends(std::move(project));
}

Result<Project> supposeHidden(Project project, const SupposedCause& cause)
{
    for (const auto& [id, strength] : cause.strengths) {
        const ProjectVariable* effect = findVariable(project, id);
        ICR_TRY(effect == nullptr ? fail("the variable no longer exists")
                                  : checkStrength(project, *effect, strength));
    }
    const VariableId latent = cause.latent.value_or(nextVariableId(project));
    auto result =
        (cause.latent ? Result<Project>(project) : withNewHidden(project, cause.strengths))
            .and_then([&](Project own) { return markHidden(std::move(own), latent, true); });
    ICR_TRY(result);
    if (std::cmp_greater(std::ranges::count_if(result->variables, &ProjectVariable::latent),
                         maxHidden)) {
        return fail("a model may have at most {} hidden variables", maxHidden);
    }
    VariableDefinition& definition = findVariable(*result, latent)->definition;
    definition = {definition.name, "normal(0, 1)"};
    for (ProjectVariable& variable : result->variables) {
        std::string& equation = variable.definition.equation;
        const auto given = cause.strengths.find(variable.id);
        const bool named = std::ranges::count(namesIn(equation), definition.name) > 0;
        if (named && (given == cause.strengths.end() || !variable.fitted)) {
            equation = withoutName(equation, definition.name, 0);
        }
        if (given == cause.strengths.end()) {
            continue;
        }
        const double strength = given->second;
        if (variable.fitted) {
            variable.strengths[latent] = strength;
        }
        if (!named || !variable.fitted) {
            const double weight =
                hasLevels(shapeOf(variable.definition).kind)
                    ? strength
                    : noiseDeviation(equation) * strength / std::sqrt(1 - strength * strength);
            equation =
                withTerm(equation, formatNumber(weight, 3) + '*' + quoteName(definition.name),
                         variable.definition.ordered);
        }
    }
    std::erase_if(result->unresolvedEdges, [&](const UnresolvedEdge& edge) {
        return edge.type == EdgeType::Bidirected && cause.strengths.contains(edge.from) &&
               cause.strengths.contains(edge.to);
    });
    if (result->notice == fittedNotice) {
        result->notice = replaceAll(fittedNotice, "no common cause is hidden",
                                    "the hidden causes are as supposed");
    }
    return withoutStaleTrends(*std::move(result));
}

} // namespace icr
