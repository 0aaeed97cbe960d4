#include "core/project/fitting/FitProject.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/fit/FitRows.h"
#include "core/fit/MechanismFit.h"
#include "core/fit/PooledEffects.h"
#include "core/project/document/HiddenEffects.h"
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

/// The chance of a member of a category is 0 once an earlier member is 1, and is fitted on the
/// other rows.
VariableDefinition fitMember(const Column& column, std::span<const Column* const> earlier,
                             std::span<const Column* const> causes, MechanismOptions options)
{
    Expression open = 1;
    for (const Column* other : earlier) {
        open = std::move(open) - Expression::variable(other->name);
    }
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        if (!isGap(column.values[row]) && std::ranges::all_of(earlier, [&](const Column* other) {
                return other->values[row] == 0;
            })) {
            rows.push_back(row);
        }
    }
    const Column own = gather(column, rows);
    std::deque<Column> gathered;
    std::vector<const Column*> parents;
    std::vector<std::string> names;
    for (const Column* cause : causes) {
        parents.push_back(&gathered.emplace_back(gather(*cause, rows)));
        names.push_back(cause->name);
    }
    VariableDefinition definition{.name = column.name};
    if (column.levels != std::vector<std::string>{"0", "1"}) {
        definition.levels = column.levels;
    }
    options.weighting = weightingOfRows(options.weighting, rows);
    const double share = summarize(own.values, rowWeights(options.weighting)).mean;
    const auto fitted =
        share == 0 || share == 1 ? fail("it never varies") : fitMechanism(own, parents, options);
    const Expression chance =
        fitted ? open * fitted->equation.argument(0)
               : withoutEffect(share == 1 ? open : open * roundToDigits(share, 4), names);
    definition.equation = toString(Expression::call("bernoulli", {chance}));
    return definition;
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
    const std::vector<std::string> named = parentNamesOf(old);
    std::deque<Column> blanks;
    std::vector<const Column*> parents;
    std::vector<Trend> trends;
    std::vector<const Column*> earlier;
    for (const ProjectVariable& other : project.variables) {
        const std::string& name = other.definition.name;
        if (std::ranges::count(named, name) == 0 || variable.strengths.contains(other.id)) {
            continue;
        }
        if (!old.category.empty() && other.definition.category == old.category &&
            columnOf(project, other) != nullptr) {
            earlier.push_back(columnOf(project, other));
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
    const MechanismOptions options{.choice = variable.mechanism,
                                   .domain = keptDomain(old.domain, *column),
                                   .stop = stop,
                                   .trends = trends,
                                   .weighting = project.table->weighting,
                                   .pooled = pooledNamesOf(project, variable)};
    auto definition =
        earlier.empty()
            ? fitMechanism(*column, parents, options).map([](const FittedMechanism& fitted) {
                  return fitted.definition;
              })
            : fitMember(*column, earlier, parents, options);
    ICR_TRY(definition);
    if (old.levels.size() == column->levels.size()) {
        definition->levels = old.levels;
    }
    definition->category = old.category;
    return definition;
}

/// Shrinking the effect of a confounder would bias those that it confounds, so only what a plan may
/// choose among is pooled.
std::set<VariableId> causesToPool(const Project& project, const ProjectVariable& effect)
{
    std::set<VariableId> causes;
    for (const VariableId id : parentsOf(project, effect)) {
        if (const ProjectVariable& cause = *findVariable(project, id);
            cause.rule.change != Permission::Locked && !cause.latent &&
            cause.definition.name != project.outcome) {
            causes.insert(id);
        }
    }
    return causes.size() < fewestPooledCauses || !effect.definition.category.empty()
               ? std::set<VariableId>()
               : causes;
}

} // namespace

Result<Project> refitVariables(Project project, std::span<const VariableId> variables,
                               const FitControl& control, Pooling pooling)
{
    // The equations that share hidden causes are fitted together.
    const bool hidden =
        std::ranges::any_of(project.variables, [&](const ProjectVariable& variable) {
            return !variable.strengths.empty() && std::ranges::count(variables, variable.id) > 0;
        });
    std::vector<ProjectVariable*> chosen;
    for (ProjectVariable& variable : project.variables) {
        if (std::ranges::count(variables, variable.id) > 0 || (hidden && hasStrengths(variable))) {
            chosen.push_back(&variable);
            if (pooling == Pooling::ByLocks) {
                variable.pooled = causesToPool(project, variable);
            }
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
    return hidden ? withHiddenEffects(std::move(project), control.stop) : std::move(project);
}

} // namespace icr
