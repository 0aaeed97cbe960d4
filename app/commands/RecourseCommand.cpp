#include "app/commands/Commands.h"

#include "app/commands/PlanTask.h"
#include "app/flags/Console.h"
#include "app/flags/Pairs.h"
#include "core/advice/Reasons.h"
#include "core/recourse/actions/ActionSpace.h"

namespace icr::cli {
namespace {

struct SearchResult {
    PersonAdvice advice;
    /// For each plan of the front, if that is printed.
    std::vector<PlanTrust> frontTrust;
    /// For each variable of --why.
    std::vector<Diagnostic> reasons;
};

Result<SearchResult> answer(const PlanTask& task, const AdviceRequest& request,
                            const Person& person, const PlanArguments& arguments,
                            const std::stop_token& stop)
{
    if (task.outside.contains(person.row)) {
        return SearchResult();
    }
    const Context& context = task.scenario.context;
    auto advice = advise(person.values, context, task.safeguards, request, {stop});
    ICR_TRY(advice);
    auto trust = trustIn(advice->search.front, request.search.method, person.values, context,
                         task.safeguards, stop);
    ICR_TRY(trust);
    SearchResult result{*std::move(advice), *std::move(trust)};
    for (auto& [recommendation, own] : result.advice.plans) {
        if (arguments.slack) {
            own.slack =
                slackOf(recommendation.plan.action, request.search.method, context, person.values);
        }
        for (const std::string& name : arguments.why) {
            const auto reason = whyNot(*variableNamed(task.project, name), recommendation, context,
                                       person.values, request.search);
            ICR_TRY(reason);
            result.reasons.push_back(*reason);
        }
    }
    return result;
}

Result<std::string> recommend(const PlanArguments& arguments, const CommonArguments& common)
{
    auto task = setUpTask(arguments, common);
    ICR_TRY(task);
    const Context& context = task->scenario.context;
    for (const Method method : task->methods) {
        if (const auto actionable = checkActionable(context, method);
            !actionable && !task->project.robust) {
            return failAt(arguments.project, actionable.error());
        }
    }
    for (const Person& person : task->people) {
        if (const auto possible = Abduction::of(context.model, person.values);
            !possible && !task->outside.contains(person.row)) {
            return failAt(task->placeOf(person), possible.error());
        }
    }

    for (const std::string& name : arguments.why) {
        const auto node = atPlace("--why", variableNamed(task->project, name));
        ICR_TRY(node);
        if (std::ranges::count(context.model.features(), *node) == 0) {
            return fail("--why: {} is no feature, and no plan sets it", quote(name));
        }
    }
    if (arguments.slack && arguments.front) {
        return fail("--slack is for a recommendation, and not for --front");
    }
    setUpSafeguards(arguments, common, *task);
    std::vector<AdviceRequest> requests;
    for (const Method method : task->methods) {
        requests.push_back(requestFor(method, *task, arguments));
        ICR_TRY(atPlace(arguments.project, criterionOf(requests.back(), task->safeguards)));
    }
    const std::size_t methodCount = task->methods.size();
    std::vector<Result<SearchResult>> results(task->people.size() * methodCount);
    {
        ProgressLine progress("searches", results.size());
        const FitControl control = progress.control(common.threads);
        forEachCounted(results.size(), control, [&](std::size_t at) {
            results[at] = answer(*task, requests[at % methodCount], task->people[at / methodCount],
                                 arguments, control.stop);
        });
        if (control.stop.stop_requested()) {
            return failAsCancelled();
        }
    }
    PlanCsv csv(context, columnsFor(*task, arguments));
    for (std::size_t at = 0; at < results.size(); ++at) {
        const Person& person = task->people[at / methodCount];
        addSkippedAbove(person.row, *task, csv);
        if (addIfOutside(*task, person, task->methods[at % methodCount], csv)) {
            continue;
        }
        if (!results[at]) {
            ICR_TRY(skipOrFail(person, task->methods[at % methodCount], results[at].error(), *task,
                               csv));
            continue;
        }
        const auto& [advice, frontTrust, reasons] = *results[at];
        for (const Diagnostic& reason : reasons) {
            note(fmt::format("{}: {}", task->placeOf(person), describe(reason)));
        }
        const PlanOwner owner{person, task->methods[at % methodCount], advice.search.favourable};
        for (const auto& [recommendation, trust] : advice.plans) {
            if (!arguments.front) {
                csv.add(owner, recommendation, trust);
                task->add(person, trust.diagnostics());
            }
            for (std::size_t point = 0; point < frontTrust.size(); ++point) {
                csv.add(owner, recommendation.target, advice.search.front[point], frontTrust[point],
                        limitsOf(owner.method, *task));
                task->add(person, frontTrust[point].diagnostics());
            }
        }
        task->add(person, advice.search.diagnostics);
    }
    addSkippedAbove(maxRows, *task, csv);
    printRemarks(*task, arguments);
    return csv.str();
}

} // namespace

Command recourseCommand()
{
    const auto declare = [](const Flags& flags, PlanArguments& plan) {
        addPlanFlags(flags, plan);
        flags.count("--proof", "Give the proof N times its usual work (default: 1; 0 for no proof)",
                    plan.proofEffort, 0, 1'000'000);
        flags.toggle("--front", "Print every point of the Pareto front", plan.front);
        flags.toggle("--most-confident",
                     "Where ICR cannot reach the goal, give its most confident plan, and not the "
                     "best value",
                     plan.mostConfident);
        flags.toggle("--slack", "Add how far each step may go and do as well", plan.slack);
        flags.list(
            {"--why", "NAME", "Say why each plan leaves this variable alone; may be repeated"},
            plan.why);
        addIntervalFlags(flags, plan);
        addAdvice(flags, plan.advice);
    };
    return makeCommand<PlanArguments>(
        "recourse", "Find the cheapest action that reaches the target",
        "  icr recourse wcgs --limit 5\n"
        "  icr recourse wcgs --limit 5 --cautious\n"
        "  icr recourse wcgs --limit 5 --risk-cut 0.5\n"
        "  icr recourse 7var-covid --limit 3 --method ce --method icr-ind --target 0.95\n"
        "  icr recourse 3var-causal --limit 1 --front --preset published",
        declare, recommend);
}

} // namespace icr::cli
