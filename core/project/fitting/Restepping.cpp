#include "core/project/fitting/Restepping.h"

#include "core/base/Text.h"
#include "core/expression/EquationEditing.h"
#include "core/fit/MechanismFit.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/TableSteps.h"
#include "core/project/editing/Trends.h"
#include "core/project/fitting/ColumnLinks.h"
#include "core/project/fitting/FitProject.h"

#include "core/base/Inquiry.h"
#include "core/data/MissingCodes.h"
#include "core/project/editing/DefaultRules.h"
#include "core/project/editing/DesignSteps.h"
#include "core/project/fitting/TableGaps.h"
#include <algorithm>

namespace icr {

namespace {

/// Keeps what the user has said about the column since the import: its kind, and which level of the
/// outcome is favourable.
void conform(Column& column, const Column& old)
{
    if (column.levels.size() == 2 &&
        column.levels == std::vector(old.levels.rbegin(), old.levels.rend())) {
        column.levels = old.levels;
        std::ranges::for_each(column.values, [](double& code) { code = 1 - code; });
    }
    const auto isScale = [](ValueKind kind) {
        return kind == ValueKind::Ordered || kind == ValueKind::Unordered;
    };
    if ((isScale(column.kind) && isScale(old.kind)) ||
        (column.kind == ValueKind::Whole && old.kind == ValueKind::Continuous &&
         summarize(old.values).whole)) {
        column.kind = old.kind;
    }
}

/// The same people's level in the new column. None if they have none, or several.
std::optional<double> successorOf(double level, const Column& old, const Column& now)
{
    if (old.levels.size() == now.levels.size() || !hasLevels(old.kind)) {
        return level;
    }
    const auto same = std::ranges::find(
        now.levels, old.levels[std::min(static_cast<std::size_t>(level), old.levels.size() - 1)]);
    return same == now.levels.end() ? std::nullopt
                                    : std::optional(static_cast<double>(same - now.levels.begin()));
}

ActionRule carriedRule(ActionRule rule, const Column& old, const Column& now,
                       const Weighting& oldWeighting, const Weighting& weighting)
{
    const RuleStyle style =
        rule.pricing == Pricing::Effort ? RuleStyle::Realistic : RuleStyle::Wide;
    const ActionRule before = ruleForColumn(old, style, oldWeighting);
    ActionRule after = ruleForColumn(now, style, weighting);
    if (hasLevels(old.kind) != hasLevels(now.kind) ||
        (now.kind == ValueKind::Unordered && old.kind != now.kind)) {
        after.change = rule.change == Permission::Locked ? rule.change : after.change;
        return after;
    }
    rule.cost = rule.cost == before.cost ? after.cost : rule.cost;
    for (const auto member :
         {&ActionRule::step, &ActionRule::min, &ActionRule::max, &ActionRule::smallestMove,
          &ActionRule::largestMove, &ActionRule::usualMin, &ActionRule::usualMax}) {
        rule.*member = rule.*member == before.*member ? after.*member : rule.*member;
    }
    rule.only = rule.only == before.only ? after.only : rule.only;
    // What the user ruled out or allowed stays so, for each level that is still there.
    std::vector<Ban> differing;
    std::ranges::copy_if(rule.never, std::back_inserter(differing), [&](const Ban& ban) {
        // A non-answer is still one under another name.
        const auto level = static_cast<std::size_t>(ban.to.value_or(ban.from.value_or(0)));
        return std::ranges::count(before.never, ban) == 0 ||
               (level < old.levels.size() && isNonAnswer(old.levels[level]));
    });
    const std::size_t added = differing.size();
    std::ranges::copy_if(before.never, std::back_inserter(differing),
                         [&](const Ban& ban) { return std::ranges::count(rule.never, ban) == 0; });
    rule.never = after.never;
    for (std::size_t at = 0; at < differing.size(); ++at) {
        const auto [from, to] = differing[at];
        const Ban moved{from ? successorOf(*from, old, now) : from,
                        to ? successorOf(*to, old, now) : to};
        if (moved.from.has_value() == from.has_value() && moved.to.has_value() == to.has_value()) {
            std::erase(rule.never, moved);
            rule.never.insert(rule.never.end(), at < added ? 1 : 0, moved);
        }
    }
    return rule;
}

Result<void> followColumn(ProjectVariable& variable, const Project& project, const Column& old,
                          const Column& now, const Weighting& oldWeighting)
{
    VariableDefinition& definition = variable.definition;
    if (old.levels.size() != now.levels.size()) {
        for (const ProjectVariable& other : project.variables) {
            const bool isAdded = std::ranges::any_of(project.steps, [&](const TableStep& step) {
                return std::holds_alternative<AddColumn>(step) &&
                       std::get<AddColumn>(step).column == other.definition.name;
            });
            if (!other.fitted && !isAdded &&
                (other.id == variable.id ||
                 std::ranges::count(namesIn(other.definition.equation), old.name) > 0)) {
                return fail("this changes the levels of {}, which the typed equation of {} relies "
                            "on; fit that from the table first",
                            quote(old.name), quote(other.definition.name));
            }
        }
    }
    if (old.levels != now.levels) {
        definition.levels = now.levels;
    }
    if (variable.fitted && (hasLevels(now.kind) || definition.domain == domainOf(old))) {
        definition.domain = {};
    }
    if (old.name != project.outcome && definition.category.empty()) {
        variable.rule =
            carriedRule(variable.rule, old, now, oldWeighting, project.table->weighting);
    }
    return {};
}

/// They are also those of any other table of people.
void followCodes(ProjectVariable& variable, std::span<const TableStep> before,
                 std::span<const TableStep> after)
{
    for (const std::span<const TableStep>* steps : {&before, &after}) {
        for (const TableStep& step : *steps) {
            const auto* marks = std::get_if<MarkMissing>(&step);
            for (const std::string& code :
                 marks != nullptr && marks->column == variable.definition.name
                     ? marks->codes
                     : std::vector<std::string>()) {
                putAnswer(variable.answers,
                          {steps == &after ? Choice::Missing : Choice::NotMissing, {}, {code}});
            }
        }
    }
}

/// Its codes may have changed, so a formula that is still followed is spelt again.
void followFormula(Project& project, const AddColumn& step, bool isNew)
{
    if (const ProjectVariable* variable = findVariable(project, step.column); variable != nullptr) {
        if (variable->definition.computed) {
            computeBy(project, step);
        }
    } else if (auto grown = isNew ? addVariable(project, std::nullopt, step.column) : project;
               grown && computeBy(*grown, step)) {
        project = *std::move(grown);
    }
}

/// Those whose column has gone, a follow-up time, and a column of weights or clusters that no
/// arrow touches.
std::set<VariableId> needlessVariables(const Project& project, const Table& table,
                                       std::span<const TableStep> steps)
{
    const Sketch sketch(project);
    std::set<VariableId> ids;
    for (const ProjectVariable& variable : project.variables) {
        const auto step = std::ranges::find_if(steps, [&](const TableStep& own) {
            return designColumnOf(own) != nullptr &&
                   *designColumnOf(own) == variable.definition.name;
        });
        const bool alone = std::ranges::none_of(sketch.edges(), [&](const SketchEdge& edge) {
            return edge.from == variable.id || edge.to == variable.id;
        });
        if ((step != steps.end() && (alone || std::holds_alternative<SetHorizon>(*step))) ||
            (columnOf(project, variable) != nullptr &&
             table.find(variable.definition.name) == nullptr)) {
            ids.insert(variable.id);
        }
    }
    return ids;
}

} // namespace

Result<Project> withSteps(const Project& project, std::vector<TableStep> steps,
                          const FitControl& control)
{
    if (!project.table) {
        return fail("the project has no table");
    }
    const std::shared_ptr<const Table> source = project.source ? project.source : project.table;
    if (source->find(undividedName(project.outcome)) != nullptr) {
        readUndivided(steps, project.outcome);
    }
    auto table = applySteps(*source, steps);
    ICR_TRY(table);
    for (Column& column : table->columns) {
        if (const Column* old = project.table->find(column.name)) {
            conform(column, *old);
        }
    }
    Project result = removeVariables(project, needlessVariables(project, *table, steps));
    result.table = std::make_shared<const Table>(*std::move(table));
    result.source = steps.empty() ? nullptr : source;
    result.steps = std::move(steps);
    ICR_TRY(checkFittable(result));
    for (ProjectVariable& variable : result.variables) {
        const Column* old = columnOf(project, variable);
        if (old != nullptr && (!isSameColumn(*old, *columnOf(result, variable)) ||
                               project.table->weighting != result.table->weighting)) {
            ICR_TRY(followColumn(variable, result, *old, *columnOf(result, variable),
                                 project.table->weighting));
        }
        followCodes(variable, project.steps, result.steps);
    }
    for (const TableStep& step : std::vector(result.steps)) {
        if (const auto* added = std::get_if<AddColumn>(&step)) {
            followFormula(result, *added, project.table->find(added->column) == nullptr);
        }
    }
    std::vector<VariableId> fitted;
    for (const ProjectVariable& variable : result.variables) {
        if (variable.fitted && columnOf(result, variable) != nullptr) {
            fitted.push_back(variable.id);
        }
    }
    auto refitted = refitVariables(std::move(result), fitted, control).map(withoutStaleTrends);
    ICR_TRY(refitted);
    // A constraint may name a level that is gone.
    if (const auto model = buildModel(*refitted)) {
        ICR_TRY(validateSettings(*refitted, *model));
    }
    return refitted;
}

} // namespace icr
