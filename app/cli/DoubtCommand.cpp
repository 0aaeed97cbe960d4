#include "app/cli/Commands.h"

#include "app/cli/PlanTask.h"
#include "app/flags/Console.h"
#include "core/doubt/DoubtWords.h"
#include "core/doubt/RobustPlan.h"
#include "core/io/reports/DoubtCsv.h"

namespace icr::cli {
namespace {

Result<Action> planToDoubt(const PlanTask& task, const PlanArguments& arguments,
                           const Person& person, Sceptic& sceptic)
{
    const Context& context = task.scenario.context;
    if (!arguments.settings.empty()) {
        return actionFor(task, arguments.settings, person);
    }
    RecourseOptions options = recourseOptionsOf(task.project);
    options.method = task.methods.front();
    options.targets = task.targets;
    const auto found =
        arguments.robust
            ? findRobustPlan(task.project, context, sceptic.graphs(), person.values, options)
            : advise(person.values, context, task.safeguards, {options, cautionOf(task.project)})
                  .map([](const PersonAdvice& advice) {
                      return advice.plans.front().recommendation;
                  });
    ICR_TRY(found);
    if (found->status == Status::Unreachable) {
        warn(fmt::format("{}: no plan was found that reaches the target{}, so these are the doubts "
                         "of the nearest",
                         task.placeOf(person), arguments.robust ? " under every graph" : ""));
    }
    return found->plan.action;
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
    if (arguments.methods.size() > 1 || arguments.targets.size() > 1 ||
        (arguments.robust && !arguments.settings.empty())) {
        return fail("doubt takes one plan for each person, so give one method and one target, and "
                    "not both --set and --robust");
    }
    auto task = setUpTask(arguments, common);
    ICR_TRY(task);
    if (arguments.people.empty() && !arguments.limit) {
        task->people.resize(std::min<std::size_t>(task->people.size(), 1));
    }
    if (task->project.cautious) {
        ICR_TRY(setUpSafeguards(arguments, common, *task));
    }
    const Context& context = task->scenario.context;
    Sceptic sceptic;
    DoubtCsv csv(context.model);
    for (const Person& person : task->people) {
        if (task->outside.contains(person.row)) {
            continue;
        }
        const auto action = planToDoubt(*task, arguments, person, sceptic);
        const auto doubts = action.and_then([&](const Action& own) {
            return sceptic.doubt(task->project, context,
                                 {person.values, own, scopeOfImprovement(task->methods.front())},
                                 {common.threads});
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
        addProject(flags, plan.project);
        flags.count("--row", "The person in this row (default: the first who is rejected)",
                    plan.row, 1, maxRows);
        flags.text({"--people", "FILE", "A table with a column for each feature"}, plan.people);
        flags.count("--limit", "The first N people", plan.limit, 0, maxRows);
        addMethods(flags, plan.methods,
                   "ce, cr-ind, cr-sub, icr-ind or icr-sub (default: the project's)");
        addTargets(flags, plan.targets, "The confidence to reach (default: the project's)");
        flags.greedyList({"--set", "NAME=VALUE", "Doubt this action in place of the advice"},
                         plan.settings);
        addRobustFlags(flags, plan);
        addClassifier(flags, plan.search.classifier);
        addSearch(flags, plan.search);
        addTable(flags, plan.peopleTable);
    };
    return makeCommand<PlanArguments>(
        "doubt", "Show what becomes of a plan if the graph is wrong",
        "  icr doubt wcgs --row 66\n  icr doubt wcgs --row 66 --against other.dag --robust",
        declare, doubtPlans);
}

} // namespace icr::cli
