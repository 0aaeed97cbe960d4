#include "app/flags/AdviceFlags.h"

#include "app/flags/ProjectSetup.h"
#include "app/flags/Questions.h"
#include "core/base/DiagnosticWords.h"
#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/project/document/OtherModels.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/RivalGraphs.h"
#include "core/search/SearchSettings.h"

namespace icr::cli {
namespace {

/// A computed variable follows its formula whatever its rule says.
Result<void> checkLocksHold(const Project& project, const std::vector<std::string>& locked)
{
    for (const std::string& name : locked) {
        const ProjectVariable& variable = project.variables[indexOf(*variableNamed(project, name))];
        for (const VariableId parent : parentsOf(project, variable)) {
            if (const ProjectVariable& input = *findVariable(project, parent);
                variable.definition.computed && !input.definition.computed &&
                input.rule.change != Permission::Locked) {
                return fail("--lock: {} is computed from {}, so plans would still move it. Lock "
                            "that too, or give --lock to icr fit",
                            quote(variable.definition.name), quote(input.definition.name));
            }
        }
    }
    return {};
}

Result<double> readNumber(const std::string& word)
{
    if (const std::optional<double> number = parseNumber(word)) {
        return *number;
    }
    return fail("{} is not a number such as 0.9", quote(word));
}

void addSetting(const Flags& flags, const SearchSetting& setting, AdviceArguments& advice)
{
    if (setting.is<SearchSetting::Switch>()) {
        return flags.toggle(setting.flag, fmt::format("Skip this: {}", setting.purpose),
                            [&] { advice.search[&setting] = 0; });
    }
    const bool whole = setting.is<SearchSetting::Count>();
    flags.once({setting.flag, whole ? "N" : "P", setting.purpose},
               [&, whole](const std::string& word) -> Result<void> {
                   const double value = parseNumber(word).value_or(gap);
                   if (!(value >= setting.least && value <= setting.most) ||
                       (whole && value != std::floor(value))) {
                       return fail("{} is not a {}number from {} to {}", quote(word),
                                   whole ? "whole " : "", setting.least, setting.most);
                   }
                   advice.search[&setting] = value;
                   return {};
               });
}

Result<void> applyCriterion(const AdviceArguments& advice, Project& project, bool assume)
{
    project.cautious = project.cautious || advice.cautious;
    project.robust = project.robust || advice.robust;
    if (!project.robust && !advice.scoresRivals && !advice.rivals.against.empty()) {
        return fail("--against names the graphs for a robust plan, so add --robust. To score a "
                    "plan under them, use icr doubt");
    }
    ICR_TRY(applyRivals(advice.rivals, project, assume));
    if (advice.robust && rivalNames(project).empty()) {
        return failAt("--robust", refuse(DiagnosticCode::NoRivalGraph).value());
    }
    if (advice.cautious) {
        const auto model = buildModel(project);
        ICR_TRY(model);
        if (!hasPosterior(project, *model)) {
            return failAt("--cautious", refuse(DiagnosticCode::NoPosterior).value());
        }
    }
    return {};
}

} // namespace

void addAppraisal(const Flags& flags, AdviceArguments& advice)
{
    flags.repeated({"--method", "M", "ce, cr-ind, cr-sub, icr-ind or icr-sub; may be repeated"},
                   [&advice](const std::string& word) {
                       return parseMethod(foldName(word)).map([&](Method method) {
                           advice.methods.push_back(method);
                       });
                   });
    addTargets(flags, advice);
    addClassifier(flags, advice.classifier);
}

void addTargets(const Flags& flags, AdviceArguments& advice)
{
    flags.repeated({"--target", "P", "The confidence to reach; may be repeated"},
                   [&advice](const std::string& word) {
                       return readNumber(word).and_then([&](double target) {
                           return validateTarget(advice.targets.emplace_back(target));
                       });
                   });
}

void addAims(const Flags& goal, AdviceArguments& advice)
{
    const auto addAim = [&](const Flag& flag, Aim::Kind kind) {
        goal.once(flag, [&advice, kind](const std::string& word) {
            return readNumber(word).and_then([&](double value) {
                return validate(advice.aims.emplace_back(Aim{kind, value}));
            });
        });
    };
    addAim({"--budget", "COST", "In place of a target: the most confident plan within this cost"},
           Aim::Kind::Budget);
    addAim({"--risk-cut", "SHARE", "In place of a target: take this share off each person's risk"},
           Aim::Kind::RiskCut);
    goal.once({"--accepted", "P",
               "For ICR: the classifier must also accept with this chance; 0 for no need"},
              [&advice](const std::string& word) {
                  return readNumber(word).and_then(
                      [&](double chance) { return validateAcceptance(advice.accepted = chance); });
              });
}

void addAdvice(const Flags& flags, AdviceArguments& advice)
{
    addAppraisal(flags, advice);
    const Flags goal = flags.group("Goal", "Each replaces the project's setting");
    addAims(goal, advice);
    goal.toggle("--cautious", "For ICR: the lower end of the 95% interval must reach the goal",
                advice.cautious);
    goal.toggle("--robust", "The plan must reach the goal under every rival graph too",
                advice.robust);
    goal.list({"--against", "GRAPH",
               "A rival graph: a file, or one that the project keeps; may be repeated (default: "
               "all that it keeps)"},
              advice.rivals.against);
    addGraphFile(goal, advice.rivals.reading);

    const Flags search = flags.group("Search", "Each replaces the project's setting");
    search.list({"--lock", "NAME", "Never act on this variable"}, advice.locked);
    search.toggle("--unproven-steps", "Let ICR make changes that the table does not show to help",
                  advice.unprovenSteps);
    search.toggle("--leave-data", "Let a plan lead where the table has nobody", advice.leavesData);
    search.count("--max-changes", "Change at most N variables", advice.maxChanges, 1, maxVariables);
    search.once({"--preset", "NAME",
                 "NSGA-II settings: default, thorough or, for a study model, published"},
                [&advice](const std::string& name) {
                    advice.preset = name;
                    return Result<void>();
                });
    for (const SearchSetting& setting : searchSettings()) {
        addSetting(search, setting, advice);
    }
}

Result<void> applyGoal(const AdviceArguments& advice, Project& project)
{
    if (advice.aims.size() + (advice.targets.empty() ? 0 : 1) > 1) {
        return fail("--target, --budget and --risk-cut each say what to aim at; give one of them");
    }
    if (!advice.targets.empty()) {
        project.target = advice.targets.front();
        project.aim.reset();
    } else if (!advice.aims.empty()) {
        project.aim = advice.aims.front();
    }
    project.accepted = advice.accepted ? advice.accepted : project.accepted;
    return {};
}

Result<void> applyAdvice(const AdviceArguments& advice, Project& project, bool assume)
{
    ICR_TRY(applyGoal(advice, project));
    if (!advice.methods.empty()) {
        project.method = advice.methods.front();
    }
    if (advice.preset) {
        const auto preset = atPlace("--preset", findPreset(project, *advice.preset));
        ICR_TRY(preset);
        project.search = *preset;
    }
    for (const auto& [setting, value] : advice.search) {
        setting->set(project.search, value);
    }
    project.maxChanges = advice.maxChanges ? advice.maxChanges : project.maxChanges;
    project.provenSteps = project.provenSteps && !advice.unprovenSteps;
    project.staysInData = project.staysInData && !advice.leavesData;
    Inquiry inquiry;
    ICR_TRY(applyClassifier(advice.classifier, project, inquiry));
    ICR_TRY(settle(inquiry.diagnostics(), assume));
    ICR_TRY(permit(project, advice.locked, Permission::Locked, "--lock"));
    ICR_TRY(checkLocksHold(project, advice.locked));
    return applyCriterion(advice, project, assume);
}

Result<void> checkOneGoal(const AdviceArguments& advice, std::string_view user)
{
    if (advice.methods.size() > 1 || advice.targets.size() > 1) {
        return fail("{} takes one method and one target", user);
    }
    return {};
}

Result<void> checkCaution(const AdviceArguments& advice, const std::vector<Method>& methods)
{
    if (advice.accepted > 0 && std::ranges::none_of(methods, aimsAtImprovement)) {
        return failAt("--accepted", refuse(DiagnosticCode::AcceptanceNeedsIcr, {},
                                           {std::string(nameOf(methods.front()))})
                                        .value());
    }
    if (advice.cautious && std::ranges::none_of(methods, aimsAtImprovement)) {
        return failAt("--cautious", refuse(DiagnosticCode::CautionNeedsIcr, {},
                                           {std::string(nameOf(methods.front()))})
                                        .value());
    }
    return {};
}

} // namespace icr::cli
