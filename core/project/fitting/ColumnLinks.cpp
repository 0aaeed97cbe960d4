#include "core/project/fitting/ColumnLinks.h"

#include "core/base/Text.h"
#include "core/data/MissingCodes.h"
#include "core/data/OneHotSets.h"
#include "core/data/PartsOfTotals.h"
#include "core/expression/EquationEditing.h"
#include "core/fit/DerivedColumns.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Sketch.h"
#include "core/project/editing/TableSteps.h"

#include <algorithm>
#include <set>

namespace icr {

namespace {

/// The features that may be linked, and their columns.
struct Linkable {
    std::vector<ProjectVariable*> variables;
    std::vector<const Column*> columns;
};

Linkable linkableOf(Project& project, std::span<const std::string> except)
{
    Linkable found;
    for (ProjectVariable& variable : project.variables) {
        const VariableDefinition& own = variable.definition;
        const Column* column = columnOf(project, variable);
        if (column != nullptr && own.name != project.outcome && !own.computed &&
            own.category.empty() && std::ranges::count(except, foldName(own.name), foldName) == 0) {
            found.variables.push_back(&variable);
            found.columns.push_back(column);
        }
    }
    return found;
}

/// In an order that the file has no part in.
Linkable sortedByName(Linkable linkable)
{
    std::ranges::sort(linkable.variables, {},
                      [](const ProjectVariable* own) { return own->definition.name; });
    std::ranges::sort(linkable.columns, {}, &Column::name);
    return linkable;
}

bool isLocked(const ProjectVariable& variable)
{
    return variable.rule.change == Permission::Locked;
}

bool closesCycle(const Project& before, const Project& after)
{
    return Sketch(after).cyclicEdges().size() > Sketch(before).cyclicEdges().size();
}

/// Each member is drawn if the earlier ones were not, given the causes of any of them. Those that
/// lead to the outcome come last, so that all are among its causes.
void chain(Project& project, const OneHotSet& set, std::vector<ProjectVariable*> members)
{
    const Project before = project;
    const Sketch sketch(project);
    std::ranges::sort(members, {}, [&](const ProjectVariable* member) {
        return std::tuple(sketch.find(member->id)->role == CausalRole::Cause, !isLocked(*member),
                          member->definition.name);
    });
    std::vector<std::string> causes;
    for (const ProjectVariable* member : members) {
        std::ranges::copy(parentNamesOf(member->definition), std::back_inserter(causes));
    }
    for (const ProjectVariable* member : members) {
        std::erase(causes, member->definition.name);
    }
    std::vector<std::string> earlier;
    for (ProjectVariable* member : members) {
        const bool determined = set.exhaustive && member == members.back();
        member->definition.equation = "bernoulli(0.5)";
        member->definition.newParents = determined ? earlier : causes;
        member->definition.category = set.name;
        // As for any other category, a change costs 1 whatever it is.
        member->rule.cost = 1;
        member->rule.pricing = Pricing::PerUnit;
        const std::string& name = member->definition.name;
        if (name.starts_with(set.name) && name.size() > set.name.size() + 1 &&
            isNonAnswer(replaceAll(name.substr(set.name.size() + 1), "_", " "))) {
            member->rule.never = {{.to = 1}, {.from = 1}};
        }
        earlier.push_back(name);
        causes.push_back(name);
    }
    if (closesCycle(before, project)) {
        std::ranges::for_each(
            members, [&](ProjectVariable* member) { *member = *findVariable(before, member->id); });
    }
}

bool giveFormula(Project& project, ProjectVariable& variable, std::string equation)
{
    // The variable is part of the project, so this must be a copy.
    const Project before = project; // NOLINT(performance-unnecessary-copy-initialization)

    const Column& column = *columnOf(project, variable);
    variable.definition = {.name = column.name,
                           .equation = std::move(equation),
                           .ordered = column.kind != ValueKind::Unordered,
                           .levels = column.levels == std::vector<std::string>{"0", "1"}
                                         ? std::vector<std::string>()
                                         : column.levels,
                           .computed = true};
    variable.fitted = false;
    variable.trends.clear();
    if (closesCycle(before, project)) {
        variable = *findVariable(before, variable.id);
        return false;
    }
    return true;
}

bool soundsDerived(std::string_view name)
{
    constexpr std::array hints{"ratio",   "total",  "sum",  "bmi", "index", "mean", "average",
                               "avg",     "change", "diff", "per", "rate",  "net",  "share",
                               "percent", "pct",    "dti",  "ltv", "gain",  "loss"};
    std::string spaced(name);
    std::ranges::replace_if(
        spaced, [](char c) { return !isAsciiLetter(c); }, ' ');
    return std::ranges::any_of(splitWords(spaced), [&](std::string_view word) {
        return std::ranges::count(hints, foldName(word)) > 0;
    });
}

/// A column is likelier to be derived if its name says so, and then if it lies further down the
/// graph. A locked one is no candidate, since plans would move it through its formula.
std::vector<DerivedCandidate> candidatesOf(const Project& project, const Linkable& linkable)
{
    const Sketch sketch(project);
    std::vector<DerivedCandidate> candidates;
    for (std::size_t at = 0; at < linkable.variables.size(); ++at) {
        if (const ProjectVariable& variable = *linkable.variables[at]; !isLocked(variable)) {
            candidates.push_back(
                {at, {soundsDerived(variable.definition.name), sketch.ancestorCount(variable.id)}});
        }
    }
    return candidates;
}

/// Makes a constraint of each part that never exceeds its total, unless both are locked.
std::vector<std::string> keepRelations(Project& project, const Linkable& linkable)
{
    std::vector<std::string> notes;
    for (const auto [part, total] : findPartsOfTotals(linkable.columns)) {
        if (!isLocked(*linkable.variables[part]) || !isLocked(*linkable.variables[total])) {
            const std::string& low = linkable.columns[part]->name;
            const std::string& high = linkable.columns[total]->name;
            project.constraints.push_back(quoteName(low) + " <= " + quoteName(high));
            notes.push_back(fmt::format("{} is at most {} in every row, and so in every plan.",
                                        quote(low), quote(high)));
        }
    }
    return notes;
}

std::string categoryInWords(const Project& project, const std::string& category)
{
    std::vector<std::string> names;
    for (const ProjectVariable& variable : project.variables) {
        if (variable.definition.category == category) {
            names.push_back(variable.definition.name);
        }
    }
    return names.size() < 2
               ? std::string()
               : fmt::format("{} move as one category: a plan that enters one leaves the other.",
                             quoteList(names));
}

} // namespace

std::vector<std::string> linkColumns(Project& project, std::span<const std::string> except)
{
    const Linkable all = linkableOf(project, except);
    std::vector<std::string> notes;
    for (const OneHotSet& set : findOneHotSets(all.columns)) {
        std::vector<ProjectVariable*> members(set.columns.size());
        std::ranges::transform(set.columns, members.begin(),
                               [&](std::size_t at) { return all.variables[at]; });
        chain(project, set, members);
        notes.push_back(categoryInWords(project, set.name));
    }
    std::erase(notes, "");
    const Linkable rest = sortedByName(linkableOf(project, except));
    findDerivedColumns(rest.columns, candidatesOf(project, rest), [&](const DerivedColumn& found) {
        ProjectVariable& variable = *rest.variables[found.column];
        std::vector<std::string> dropped = parentNamesOf(variable.definition);
        std::ranges::for_each(found.inputs,
                              [&](std::size_t at) { std::erase(dropped, rest.columns[at]->name); });
        if (!giveFormula(project, variable, found.equation)) {
            return false;
        }
        notes.push_back(fmt::format(
            "{} is {}, so it is only ever computed{}.", quote(variable.definition.name),
            found.formula, dropped.empty() ? "" : ", and has no arrow from " + quoteList(dropped)));
        return true;
    });
    std::ranges::move(keepRelations(project, sortedByName(linkableOf(project, except))),
                      std::back_inserter(notes));
    return notes;
}

bool computeBy(Project& project, const AddColumn& step)
{
    const ProjectVariable* variable = findVariable(project, step.column);
    const auto formula = Formula::parse(step.formula, formulaInputsOf(*project.table));
    if (variable == nullptr || !formula || step.column == project.outcome ||
        (isLocked(*variable) && !variable->definition.computed) ||
        std::ranges::any_of(formula->expression().names(), [&](const std::string& name) {
            return findVariable(project, name) == nullptr || name == project.outcome;
        })) {
        return false;
    }
    return giveFormula(
        project, *findVariable(project, variable->id),
        equationOfFormula(toString(formula->expression()), *columnOf(project, *variable)));
}

std::vector<std::string> describeLinks(const Project& project)
{
    std::vector<std::string> notes;
    std::set<std::string> told{""};
    for (const ProjectVariable& variable : project.variables) {
        const VariableDefinition& own = variable.definition;
        if (own.computed) {
            notes.push_back(fmt::format("{} is only ever computed from {}.", quote(own.name),
                                        quoteList(namesIn(own.equation))));
        } else if (told.insert(own.category).second) {
            notes.push_back(categoryInWords(project, own.category));
        }
    }
    std::erase(notes, "");
    return notes;
}

} // namespace icr
