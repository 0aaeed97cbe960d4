#include "core/project/fitting/FitProject.h"

#include "core/base/Text.h"
#include "core/learn/MechanismFit.h"
#include "core/model/EquationEditing.h"
#include "core/project/document/Variables.h"

#include <deque>

namespace icr {
namespace {

/// A domain that was fitted or edited before is kept, as long as the column lies within it.
std::optional<Domain> keptDomain(const Domain& domain, const Column& column)
{
    const bool holds = std::ranges::all_of(
        column.values, [&](double x) { return isGap(x) || domain.nearest(x) == x; });
    return domain != Domain{} && holds ? std::optional(domain) : std::nullopt;
}

Result<VariableDefinition> refit(const Project& project, const ProjectVariable& variable,
                                 const std::stop_token& stop)
{
    const VariableDefinition& old = variable.definition;
    const Column* column = project.table ? project.table->find(old.name) : nullptr;
    if (column == nullptr) {
        return fail("{} cannot be fitted, since the table has no column for it", quote(old.name));
    }
    // In the order of the variables, so that the order of the edges changes nothing.
    const std::vector<std::string> named = namesIn(old.equation);
    std::deque<Column> blanks;
    std::vector<const Column*> parents;
    std::vector<Trend> trends;
    for (const ProjectVariable& other : project.variables) {
        const std::string& name = other.definition.name;
        if (std::ranges::count(named, name) == 0) {
            continue;
        }
        trends.push_back(trendOf(variable, other.id));
        const Column* parent = project.table->find(name);
        parents.push_back(
            parent != nullptr && parent != column
                ? parent
                : &blanks.emplace_back(Column{
                      .name = name, .values = std::vector<double>(column->values.size(), 0)}));
    }
    auto fitted = fitMechanism(*column, parents,
                               {.choice = variable.mechanism,
                                .domain = keptDomain(old.domain, *column),
                                .stop = stop,
                                .trends = trends});
    ICR_TRY(fitted);
    if (old.levels.size() == column->levels.size()) {
        fitted->definition.levels = old.levels;
    }
    return std::move(fitted->definition);
}

} // namespace

Result<Project> refitVariables(Project project, std::span<const VariableId> variables,
                               const FitControl& control)
{
    std::vector<ProjectVariable*> chosen;
    for (ProjectVariable& variable : project.variables) {
        if (std::ranges::count(variables, variable.id) > 0) {
            chosen.push_back(&variable);
        }
    }
    std::vector<Result<VariableDefinition>> results(chosen.size());
    forEachCounted(chosen.size(), control, [&](std::size_t at) {
        results[at] = refit(project, *chosen[at], control.stop);
    });
    if (control.stop.stop_requested()) {
        return failAsCancelled();
    }
    for (std::size_t at = 0; at < chosen.size(); ++at) {
        ICR_TRY(results[at]);
        chosen[at]->definition = *std::move(results[at]);
        chosen[at]->fitted = true;
    }
    return project;
}

Result<Project> refitVariables(Project project, std::span<const VariableId> variables,
                               const std::stop_token& stop)
{
    return refitVariables(std::move(project), variables, FitControl{.stop = stop});
}

} // namespace icr
