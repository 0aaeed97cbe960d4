#include "app/flags/RuleFlags.h"

#include "app/flags/ProjectSetup.h"
#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/io/project/ProjectWords.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/BanText.h"

#include <algorithm>

namespace icr::cli {

namespace {

using ChangeRule = std::function<Result<void>(ProjectVariable&, std::string_view value)>;

Result<void> forEachRule(std::string_view flag, const Words& pairs, Project& project,
                         const ChangeRule& change)
{
    return forEachPair(
        flag, pairs, isVariableOf(project),
        [&](std::string_view name, std::string_view value) -> Result<void> {
            ICR_TRY(atPlace(
                quote(name),
                change(project.variables[indexOf(*variableNamed(project, name))], trim(value))));
            return {};
        });
}

/// "none" lifts the rule.
ChangeRule settingNumber(std::optional<double> ActionRule::*member)
{
    return [member](ProjectVariable& variable, std::string_view text) -> Result<void> {
        variable.rule.*member = parseNumber(text);
        if (!(variable.rule.*member) && text != "none") {
            return fail("{} is neither a number nor \"none\"", quote(text));
        }
        return {};
    };
}

Result<void> setCost(ProjectVariable& variable, std::string_view text)
{
    const auto cost = parseNumber(text);
    if (!cost) {
        return fail("{} is not a number", quote(text));
    }
    variable.rule.cost = *cost;
    return {};
}

Result<void> setPricing(ProjectVariable& variable, std::string_view word)
{
    return chooseWord(word, words::pricings).map([&](std::size_t at) {
        variable.rule.pricing = static_cast<Pricing>(at);
    });
}

/// Whatever is given a direction is a lever too.
Result<void> lockAllBut(const RuleArguments& rules, Project& project)
{
    for (const std::string& name : rules.levers) {
        if (std::ranges::count(rules.locked, foldName(name), foldName) > 0) {
            return fail("{} is given to both --change and --lock", quote(name));
        }
    }
    for (ProjectVariable& variable : project.variables) {
        if (!rules.levers.empty() && !variable.definition.computed &&
            variable.definition.name != project.outcome) {
            variable.rule.change = Permission::Locked;
        }
    }
    return permit(project, rules.levers, Permission::Any, "--change");
}

} // namespace

void addRules(const Flags& flags, RuleArguments& rules)
{
    const Flags group = flags.group(
        "What people can change",
        "Those with a NAME may be repeated. \"none\" in place of a number lifts a limit");
    constexpr std::array<std::string_view, 2> styles{"realistic", "wide"};
    group.choice<RuleStyle>({"--rules", "STYLE", "The defaults: realistic (default) or wide"},
                            styles, rules.style);
    group.toggle("--unproven-steps", "Let ICR make changes that the table does not show to help",
                 rules.unprovenSteps);
    group.toggle("--leave-data", "Let a plan lead where the table has nobody", rules.leavesData);
    group.list(
        {"--change", "NAME", "A plan may act on this variable, and on none that is not named"},
        rules.levers);
    group.list({"--lock", "NAME", "Never act on this variable"}, rules.locked);
    group.list(
        {"--unlock", "NAME", "Let it be changed, though it looks like an age, a sex or a date"},
        rules.unlocked);
    group.list({"--only-up", "NAME", "Never lower this variable"}, rules.onlyUp);
    group.list({"--only-down", "NAME", "Never raise this variable"}, rules.onlyDown);
    group.list({"--min", "NAME=NUMBER", "Never set it lower"}, rules.mins);
    group.list({"--max", "NAME=NUMBER", "Never set it higher"}, rules.maxes);
    group.list({"--step", "NAME=NUMBER", "It moves by a whole number of these"}, rules.steps);
    group.list({"--smallest-move", "NAME=NUMBER", "The least change that is worth advising"},
               rules.smallestMoves);
    group.list({"--largest-move", "NAME=NUMBER", "The most that one plan may ask"},
               rules.largestMoves);
    group.list({"--cost", "NAME=NUMBER", "For each unit (default: 1 for each standard deviation)"},
               rules.costs);
    group.list({"--pricing", "NAME=WAY", "effort or unit"}, rules.pricings);
    group.list({"--never", "NAME=LEVEL", "Rule a target out, or one move with 'FROM->TO'"},
               rules.never);
    group.list({"--allow", "NAME=LEVEL", "Allow a target that is ruled out by default"},
               rules.allowed);
    group.list({"--any-value", "NAME", "Let it take values that lie between those of the table"},
               rules.anyValue);
    group.list({"--constraint", "CONDITION", "Every plan must meet it, as in 'sys >= dia + 20'"},
               rules.constraints);
    group.list({"--unlink", "NAME",
                "Do not treat it as computed, as a part or total, or as one of a category"},
               rules.unlinked);
}

Result<void> applyRules(const RuleArguments& rules, Project& project)
{
    for (const std::string& name : rules.onlyUp) {
        if (std::ranges::count(rules.onlyDown, foldName(name), foldName) > 0) {
            return fail("{} is given to both --only-up and --only-down; use --lock", quote(name));
        }
    }
    project.provenSteps = project.provenSteps && !rules.unprovenSteps;
    project.staysInData = project.staysInData && !rules.leavesData;
    std::ranges::copy(rules.constraints, std::back_inserter(project.constraints));
    for (const std::string& name : rules.anyValue) {
        const auto node = atPlace("--any-value", variableNamed(project, name));
        ICR_TRY(node);
        project.variables[indexOf(*node)].rule.only.clear();
    }
    ICR_TRY(lockAllBut(rules, project));
    ICR_TRY(permit(project, rules.unlocked, Permission::Any, "--unlock"));
    ICR_TRY(permit(project, rules.onlyUp, Permission::Up, "--only-up"));
    ICR_TRY(permit(project, rules.onlyDown, Permission::Down, "--only-down"));
    ICR_TRY(permit(project, rules.locked, Permission::Locked, "--lock"));
    ICR_TRY(forEachRule("--min", rules.mins, project, settingNumber(&ActionRule::min)));
    ICR_TRY(forEachRule("--max", rules.maxes, project, settingNumber(&ActionRule::max)));
    ICR_TRY(forEachRule("--step", rules.steps, project, settingNumber(&ActionRule::step)));
    ICR_TRY(forEachRule("--smallest-move", rules.smallestMoves, project,
                        settingNumber(&ActionRule::smallestMove)));
    ICR_TRY(forEachRule("--largest-move", rules.largestMoves, project,
                        settingNumber(&ActionRule::largestMove)));
    ICR_TRY(forEachRule("--cost", rules.costs, project, setCost));
    ICR_TRY(forEachRule("--pricing", rules.pricings, project, setPricing));
    const auto banIn = [&](const ProjectVariable& variable, std::string_view text) {
        return parseBan(text, columnOf(project, variable)->levels);
    };
    ICR_TRY(forEachRule("--allow", rules.allowed, project,
                        [&](ProjectVariable& variable, std::string_view text) {
                            return banIn(variable, text).map([&](const Ban& ban) {
                                std::erase(variable.rule.never, ban);
                            });
                        }));
    return forEachRule("--never", rules.never, project,
                       [&](ProjectVariable& variable, std::string_view text) {
                           return banIn(variable, text).map([&](const Ban& ban) {
                               variable.rule.never.push_back(ban);
                           });
                       });
}

} // namespace icr::cli
