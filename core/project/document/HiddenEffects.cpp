#include "core/project/document/HiddenEffects.h"

#include "core/base/Text.h"
#include "core/fit/FitRows.h"
#include "core/fit/MechanismFit.h"
#include "core/project/document/GapFilling.h"
#include "core/project/document/Variables.h"

#include <functional>
#include <numeric>
#include <set>

namespace icr {

bool hasStrengths(const ProjectVariable& variable)
{
    return variable.fitted && !variable.strengths.empty();
}

HiddenEffect hiddenEffectOf(const Project& project, const ProjectVariable& variable)
{
    HiddenEffect effect{variable.definition, columnOf(project, variable)};
    const std::vector<VariableId> parents = parentsOf(project, variable);
    for (const ProjectVariable& other : project.variables) {
        if (std::ranges::count(parents, other.id) > 0 && columnOf(project, other) != nullptr) {
            effect.parents.push_back(columnOf(project, other));
            effect.trends.push_back(trendOf(variable, other.id));
        }
    }
    return effect;
}

Result<VariableDefinition> ordinaryFitOf(const Project& project, const ProjectVariable& variable,
                                         const std::stop_token& stop)
{
    const HiddenEffect effect = hiddenEffectOf(project, variable);
    if (effect.column == nullptr) {
        return fail("the table has no column for {}", quote(variable.definition.name));
    }
    MechanismOptions options{.choice = variable.mechanism,
                             .domain = variable.definition.domain,
                             .stop = stop,
                             .trends = effect.trends,
                             .weighting = project.table->weighting,
                             .pooled = pooledNamesOf(project, variable),
                             .fills = gapFillsOf(project, Threads::One, stop)};
    return fitMechanism(*effect.column, effect.parents, options)
        .map([&](const FittedMechanism& fitted) {
            VariableDefinition definition = variable.definition;
            definition.equation = fitted.definition.equation;
            return definition;
        });
}

Result<Project> withOrdinaryFits(Project project, const std::stop_token& stop)
{
    for (ProjectVariable& variable : project.variables) {
        if (hasStrengths(variable)) {
            ICR_TRY(ordinaryFitOf(project, variable, stop).map([&](VariableDefinition own) {
                variable.definition = std::move(own);
            }));
        }
    }
    return project;
}

std::vector<VariableId> hiddenEffectsInOrder(const Project& project)
{
    std::vector<VariableId> order;
    std::set<VariableId> seen;
    const std::function<void(const ProjectVariable&)> visit = [&](const ProjectVariable& variable) {
        if (!seen.insert(variable.id).second) {
            return;
        }
        for (const VariableId parent : parentsOf(project, variable)) {
            visit(*findVariable(project, parent));
        }
        if (hasStrengths(variable)) {
            order.push_back(variable.id);
        }
    };
    for (const ProjectVariable& variable : project.variables) {
        if (hasStrengths(variable)) {
            visit(variable);
        }
    }
    return order;
}

Result<std::map<VariableId, HiddenAdjustment>> hiddenAdjustments(const Project& ordinary,
                                                                 const std::stop_token& stop)
{
    std::map<VariableId, HiddenAdjustment> adjustments;
    const std::vector<VariableId> order =
        ordinary.table ? hiddenEffectsInOrder(ordinary) : std::vector<VariableId>();
    if (order.empty()) {
        return adjustments;
    }
    std::vector<VariableId> causes;
    std::vector<std::string> names;
    for (const ProjectVariable& variable : ordinary.variables) {
        if (variable.latent) {
            causes.push_back(variable.id);
            names.push_back(variable.definition.name);
        }
    }
    std::vector<std::size_t> rows(ordinary.table->rowCount());
    std::iota(rows.begin(), rows.end(), std::size_t{0});
    HiddenBelief belief(
        names, typicalRows(mostHiddenFitRows, std::move(rows), {}, ordinary.table->weighting));
    for (const VariableId id : order) {
        const ProjectVariable& variable = *findVariable(ordinary, id);
        std::vector<std::optional<double>> strengths(causes.size());
        std::ranges::transform(causes, strengths.begin(), [&](VariableId cause) {
            return variable.strengths.contains(cause) ? std::optional(variable.strengths.at(cause))
                                                      : std::nullopt;
        });
        const HiddenEffect effect = hiddenEffectOf(ordinary, variable);
        const auto adjustment =
            belief.equationOf(effect, stop).and_then([&](const HiddenEquation& equation) {
                return equation.adjustment(strengths);
            });
        ICR_TRY(adjustment);
        adjustments[id] = *adjustment;
        if (id != order.back()) {
            ICR_TRY(adjustment->appliedToText(effect.ordinary.equation)
                        .and_then([&](std::string equation) {
                            return belief.observe(effect, std::move(equation), strengths);
                        }));
        }
    }
    return adjustments;
}

Result<Project> withHiddenEffects(Project ordinary, const std::stop_token& stop)
{
    const auto adjustments = hiddenAdjustments(ordinary, stop);
    ICR_TRY(adjustments);
    for (const auto& [id, adjustment] : *adjustments) {
        std::string& equation = findVariable(ordinary, id)->definition.equation;
        ICR_TRY(adjustment.appliedToText(equation).map(
            [&](std::string adjusted) { equation = std::move(adjusted); }));
    }
    return ordinary;
}

} // namespace icr
