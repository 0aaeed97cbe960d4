#include "app/cli/PlanTask.h"

#include "app/flags/Console.h"
#include "app/flags/PeopleChoice.h"
#include "core/recourse/Forecast.h"
#include "core/trust/Assumptions.h"

namespace icr::cli {

void addPlanFlags(const Flags& flags, PlanArguments& plan)
{
    addProject(flags, plan.project);
    flags.text({"--people", "FILE",
                "A table with a column for each feature (default: the rejected, held-out people)"},
               plan.people);
    flags.count("--limit", "Only the first N people", plan.limit, 0, maxRows);
    flags.count("--row", "Only the person in this row, rejected or not", plan.row, 1, maxRows);
    addMethods(flags, plan.methods,
               "ce, cr-ind, cr-sub, icr-ind or icr-sub; may be repeated (default: the project's)");
    addTargets(flags, plan.targets,
               "The confidence to reach; may be repeated (default: the project's)");
    flags.toggle("--bound", "Add the acceptance bound as a column", plan.bound);
    flags.count("--refits",
                "Bootstrap refits for a fitted project's intervals (default 100, 0 for none)",
                plan.refits, 0, 10'000);
    addClassifier(flags, plan.search);
}

Result<PlanTask> setUpTask(const PlanArguments& arguments, const CommonArguments& common)
{
    const auto project = setUpProject(arguments.project, common, arguments.search);
    ICR_TRY(project);
    auto scenario = prepare(*project);
    if (!scenario) {
        return failAt(arguments.project, scenario.error());
    }
    PlanTask task{*project, *std::move(scenario),
                  arguments.methods.empty() ? std::vector{project->method} : arguments.methods,
                  arguments.targets.empty() ? std::vector{project->target} : arguments.targets};
    auto chosen = choosePeople(task.scenario, {arguments.people, arguments.row});
    ICR_TRY(chosen);
    task.people = std::move(chosen->people);
    task.warnings = std::move(chosen->warnings);
    task.source = arguments.people.empty() ? arguments.project : arguments.people;
    task.people.resize(std::min(task.people.size(), arguments.limit.value_or(task.people.size())));
    return task;
}

Result<void> setUpTrust(const PlanArguments& arguments, const CommonArguments& common,
                        PlanTask& task)
{
    const Context& context = task.scenario.context;
    if (task.project.table) {
        task.support = std::make_shared<const Support>(task.scenario);
    }
    const bool wanted = arguments.refits > 0 && canRefit(task.project, context.model);
    if (arguments.cautious || wanted) {
        ProgressLine progress("refits", arguments.refits);
        auto refits =
            refitModel(task.project, context,
                       {common.threads, {}, [&](std::size_t, std::size_t) { progress.advance(); }},
                       arguments.refits);
        if (refits) {
            task.refits = *std::move(refits);
        } else if (arguments.cautious) {
            return failAt(arguments.project + ": --cautious", refits.error());
        } else {
            task.warnings.push_back("there are no intervals: " + refits.error().message);
        }
    }
    return {};
}

Result<std::vector<PlanTrust>> judge(const PlanTask& task, const Person& person, Method method,
                                     std::span<const Plan> plans)
{
    std::vector<PlanTrust> verdicts(plans.size());
    if (task.refits) {
        RefitForecasts forecasts(*task.refits, person.values);
        for (std::size_t at = 0; at < plans.size(); ++at) {
            verdicts[at].intervals = forecasts.intervals(plans[at], method);
        }
    }
    if (task.support) {
        auto forecast = Forecast::of(task.scenario.context, person.values);
        ICR_TRY(forecast);
        for (std::size_t at = 0; at < plans.size(); ++at) {
            verdicts[at].extrapolation = task.support->warning(*forecast, plans[at].action);
        }
    }
    return verdicts;
}

std::vector<double> targetsFor(Method method, const PlanTask& task)
{
    return method == Method::Ce ? std::vector{task.scenario.context.threshold} : task.targets;
}

PlanCsv startCsv(const PlanTask& task, const PlanArguments& arguments)
{
    return PlanCsv(task.scenario.context,
                   arguments.bound ? PlanCsv::Bound::Shown : PlanCsv::Bound::Hidden,
                   task.support ? PlanCsv::Trust::Shown : PlanCsv::Trust::Hidden);
}

void printRemarks(const PlanTask& task, const PlanArguments& arguments)
{
    constexpr std::size_t mostWarnings = 8;
    for (std::size_t at = 0; at < std::min(task.warnings.size(), mostWarnings); ++at) {
        warn(task.warnings[at]);
    }
    if (task.warnings.size() > mostWarnings) {
        warn(fmt::format("and {} more", task.warnings.size() - mostWarnings));
    }
    if (arguments.bound) {
        note("acceptance_bound holds for the individualized post-recourse predictor. It promises "
             "nothing about the fitted classifier, whose figure is in the acceptance column.");
    }
    for (const Method method : task.methods) {
        if (task.project.table) {
            note(fmt::format("{}: {}", nameOf(method), assumptionsOf(method)));
        }
    }
    if (!task.project.notice.empty()) {
        note(task.project.notice);
    }
}

} // namespace icr::cli
