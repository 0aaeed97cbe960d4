#include "app/commands/Commands.h"

#include "app/commands/PlanTask.h"
#include "core/base/DiagnosticWords.h"
#include "core/base/Text.h"
#include "core/model/Intervention.h"
#include "core/recourse/Fronts.h"
#include "core/recourse/confidence/BrokenRules.h"
#include "core/recourse/confidence/Forecast.h"
#include "core/recourse/search/Archive.h"

namespace icr::cli {
namespace {

/// A cut of the risk comes to another target for each person.
std::vector<double> targetsOfPerson(Method method, const PlanTask& task, Forecast& forecast)
{
    const std::optional<Aim>& aim = task.project.aim;
    if (!aim || isBudget(aim) || method == Method::Ce) {
        return targetsFor(method, task);
    }
    const auto before = forecast.confidence({}, aimsAtImprovement(method) ? Method::IcrIndividual
                                                                          : Method::CrIndividual);
    return {targetAfterCut(before.value_or(Estimate()).value, aim->value)};
}

Result<void> addWhatIf(PlanTask& task, const Person& person, const Action& action,
                       std::span<const Method> methods, PlanCsv& csv)
{
    if (task.outside.contains(person.row)) {
        for (const Method method : methods) {
            addIfOutside(task, person, method, csv);
        }
        return {};
    }
    const Context& context = task.scenario.context;
    auto forecast = Forecast::of(context, person.values);
    ICR_TRY(forecast);

    for (const Diagnostic& rule : brokenRules(context, person.values, action)) {
        task.warnings.push_back(
            fmt::format("{}: the action breaks a rule: {}", task.placeOf(person), describe(rule)));
    }
    for (const Method method : methods) {
        std::vector<Plan> plans;
        const std::vector<double> targets = targetsOfPerson(method, task, *forecast);
        for (const double target : targets) {
            auto plan = reportedConfidence(
                            [&](Precision precision) {
                                return forecast->confidence(action, method, precision);
                            },
                            method, target)
                            .and_then([&](const Estimate& confidence) {
                                return forecast->assess(action, method, confidence);
                            });
            ICR_TRY(plan);
            plans.push_back(*std::move(plan));
        }
        const auto trust =
            trustIn(plans, method, person.values, context, task.safeguards, host().stop());
        ICR_TRY(trust);
        task.add(person, trust->front().diagnostics());
        for (std::size_t at = 0; at < plans.size(); ++at) {
            csv.add({person, method, forecast->abduction().chanceOf(Outcome::Favourable)},
                    targets[at], plans[at], (*trust)[at], limitsOf(method, task));
        }
    }
    return {};
}

Result<std::string> tryAction(const PlanArguments& arguments, const CommonArguments& common)
{
    auto task = setUpTask(arguments, common);
    ICR_TRY(task);
    ICR_TRY(actionFor(*task, arguments.settings, task->scenario.heldOut.front()));
    setUpSafeguards(arguments, common, *task);
    if (const auto missing = missingIntervals(task->safeguards)) {
        task->warnings.push_back(describe(*missing));
    }
    PlanCsv::Columns columns = columnsFor(*task, arguments);
    columns.brokenRules = true;
    PlanCsv csv(task->scenario.context, columns);
    ProgressLine progress("people", task->people.size());
    for (const Person& person : task->people) {
        if (host().stop().stop_requested()) {
            return failAsCancelled();
        }
        progress.advance();
        addSkippedAbove(person.row, *task, csv);
        const bool namesMethod = arguments.advice.methods.empty() && task->file &&
                                 !task->file->methods.empty() && task->file->methods[person.row];
        const std::vector<Method> methods =
            namesMethod ? std::vector{*task->file->methods[person.row]} : task->methods;
        const Action action = *actionFor(*task, arguments.settings, person);

        if (const auto added = addWhatIf(*task, person, action, methods, csv); !added) {
            ICR_TRY(skipOrFail(person, methods.front(), added.error(), *task, csv));
        }
    }
    addSkippedAbove(maxRows, *task, csv);
    printRemarks(*task, arguments);
    return csv.str();
}

} // namespace

Command whatIfCommand()
{
    const auto declare = [](const Flags& flags, PlanArguments& plan) {
        addPlanFlags(flags, plan);
        addIntervalFlags(flags, plan);
        addAppraisal(flags, plan.advice);
        addAims(flags, plan.advice);
        flags.greedyList({"--set", "NAME=VALUE", "A feature's new value"}, plan.settings);
    };
    return makeCommand<PlanArguments>(
        "whatif", "Compute the same figures for an action of your own",
        "  icr sample 7var-covid --rows 10 -o people.csv\n"
        "  icr whatif 7var-covid --people people.csv --set covid_shots=3 --set fever=0",
        declare, tryAction);
}

} // namespace icr::cli
