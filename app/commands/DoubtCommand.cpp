#include "app/commands/Commands.h"

#include "app/commands/PlanTask.h"
#include "app/flags/Console.h"
#include "core/io/reports/DoubtCsv.h"
#include "core/sensitivity/SensitivityWords.h"

namespace icr::cli {
namespace {

Result<Action> planToDoubt(const PlanTask& task, const PlanArguments& arguments,
                           const Person& person)
{
    const Context& context = task.scenario.context;
    if (!arguments.settings.empty()) {
        return actionFor(task, arguments.settings, person);
    }
    const auto advice = advise(person.values, context, task.safeguards,
                               requestFor(task.methods.front(), task, arguments), {host().stop()});
    ICR_TRY(advice);
    const Recommendation& found = advice->plans.front().recommendation;
    if (found.status == Status::Unreachable) {
        warn(fmt::format("{}: no plan was found that reaches the target{}, so these are the doubts "
                         "of one that falls short",
                         task.placeOf(person), task.project.robust ? " under every graph" : ""));
    }
    return found.plan.action;
}

void printVerdicts(const std::string& place, const Action& action, const PlanDoubts& doubts,
                   const Model& model)
{
    if (action.empty()) {
        return note(place + ": the plan changes nothing, so there is nothing to doubt.");
    }
    note(place + ':');
    note("  A wrong arrow: " + verdictOnArrows(doubts, model));
    note("  A hidden cause: " + verdictOnHidden(doubts, model));
    note("  Partly followed: " + verdictOnFollowing(doubts, model));
    if (!doubts.rivals.empty()) {
        note("  Rival graphs: " + verdictOnRivals(doubts, model));
    }
}

Result<std::string> doubtPlans(const PlanArguments& arguments, const CommonArguments& common)
{
    ICR_TRY(checkOneGoal(arguments.advice, "doubt"));
    if (const AdviceArguments& advice = arguments.advice;
        !arguments.settings.empty() &&
        (advice.robust || advice.cautious || !advice.aims.empty() || advice.preset ||
         !advice.search.empty() || advice.maxChanges || advice.unprovenSteps || advice.leavesData ||
         advice.accepted)) {
        return fail("--set gives the plan, so it goes with no flag of a goal or of the search");
    }
    auto task = setUpTask(arguments, common);
    ICR_TRY(task);
    if (arguments.people.empty() && !arguments.limit) {
        task->people.resize(std::min<std::size_t>(task->people.size(), 1));
    }
    ICR_TRY(safeguardsOfCriterion(task->project, task->scenario, controlOf(common.threads))
                .map([&](Safeguards made) { task->safeguards = std::move(made); }));
    const Context& context = task->scenario.context;
    SensitivityAnalysis sensitivity;
    DoubtCsv csv(context.model);
    for (const Person& person : task->people) {
        if (task->outside.contains(person.row)) {
            continue;
        }
        const auto action = planToDoubt(*task, arguments, person);
        const auto doubts = action.and_then([&](const Action& own) {
            return sensitivity.doubt(
                task->project, context,
                {person.values, own, scopeOfImprovement(task->methods.front())},
                controlOf(common.threads));
        });
        if (!doubts) {
            return failAt(task->placeOf(person), doubts.error());
        }
        csv.add(person.row, *action, *doubts);
        printVerdicts(task->placeOf(person), *action, *doubts, context.model);
    }
    printRemarks(*task, arguments);
    return csv.str();
}

} // namespace

Command doubtCommand()
{
    const auto declare = [](const Flags& flags, PlanArguments& plan) {
        addPlanFlags(flags, plan);
        flags.greedyList({"--set", "NAME=VALUE", "Doubt this action in place of the advice"},
                         plan.settings);
        addAdvice(flags, plan.advice);
        plan.advice.scoresRivals = true;
    };
    return makeCommand<PlanArguments>(
        "doubt", "Show what becomes of a plan if the graph is wrong",
        "  icr doubt wcgs --row 66\n  icr doubt wcgs --row 66 --against other.dag --robust",
        declare, doubtPlans);
}

} // namespace icr::cli
