#include "core/project/document/VariableFit.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/GapFills.h"
#include "core/data/Summary.h"
#include "core/data/Weighting.h"
#include "core/expression/EquationEditing.h"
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
FittedMechanism fitMember(const Column& column, std::span<const Column* const> earlier,
                          std::span<const Column* const> causes, MechanismOptions options)
{
    Expression open = 1;
    for (const Column* other : earlier) {
        open = std::move(open) - Expression::variable(other->name);
    }
    Column own = column;
    for (std::size_t row = 0; row < own.values.size(); ++row) {
        if (std::ranges::any_of(earlier,
                                [&](const Column* other) { return other->values[row] != 0; })) {
            own.values[row] = gap;
        }
    }
    std::vector<std::string> names(causes.size());
    std::ranges::transform(causes, names.begin(), &Column::name);
    VariableDefinition definition{.name = column.name};
    if (column.levels != std::vector<std::string>{"0", "1"}) {
        definition.levels = column.levels;
    }
    options.fillsOwnGaps = false;
    const double share = summarize(own.values, rowWeights(options.weighting)).mean;
    const auto fitted =
        share == 0 || share == 1 ? fail("it never varies") : fitMechanism(own, causes, options);
    const Expression chance =
        fitted ? open * fitted->equation.argument(0)
               : withoutEffect(share == 1 ? open : open * roundToDigits(share, 4), names);
    definition.equation = toString(Expression::call("bernoulli", {chance}));
    return {std::move(definition)};
}

} // namespace

Result<FittedMechanism> fitVariable(const Project& project, const ProjectVariable& variable,
                                    MechanismOptions options)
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
        options.trends.push_back(trendOf(variable, other.id));
        const Column* parent = project.table->find(name);
        parents.push_back(
            parent != nullptr && parent != column
                ? parent
                : &blanks.emplace_back(Column{
                      .name = name, .values = std::vector<double>(column->values.size(), 0)}));
    }
    options.domain = keptDomain(old.domain, *column);
    options.weighting = project.table->weighting;
    options.pooled = pooledNamesOf(project, variable);
    options.isOutcome = old.name == project.outcome;
    auto fitted = earlier.empty() ? fitMechanism(*column, parents, options)
                                  : fitMember(*column, earlier, parents, std::move(options));
    ICR_TRY(fitted);
    VariableDefinition& definition = fitted->definition;
    if (old.levels.size() == column->levels.size()) {
        definition.levels = old.levels;
    }
    definition.category = old.category;
    definition.notApplicable =
        old.notApplicable ? std::optional(notApplicableCodeOf(*column)) : std::nullopt;
    return fitted;
}

} // namespace icr
