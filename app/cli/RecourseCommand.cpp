#include "app/cli/Commands.h"

#include "app/cli/PlanTask.h"
#include "app/flags/Console.h"
#include "core/recourse/ActionSpace.h"
#include "core/trust/Cautious.h"

namespace icr::cli {
namespace {

struct Answer {
    Recourse recourse;
    /// For each plan of the front if that is printed, and otherwise for each recommendation.
    std::vector<PlanTrust> trust;
};

Result<Answer> answer(const PlanTask& task, const PlanArguments& arguments, const Person& person,
                      Method method)
{
    const Context& context = task.scenario.context;
    RecourseOptions options = recourseOptionsOf(task.project);
    options.method = method;
    options.targets = targetsFor(method, task);
    options.wholeFront = arguments.front;
    const bool cautious = (arguments.cautious || task.project.cautious) && task.refits &&
                          aimsAtImprovement(method) && !arguments.front;
    auto recourse = cautious ? findCautiousRecourse(context, *task.refits, person.values, options)
                             : findRecourse(context, person.values, options);
    ICR_TRY(recourse);
    std::vector<Plan> plans = recourse->front;
    if (!arguments.front) {
        std::ranges::transform(recourse->recommendations, std::back_inserter(plans),
                               &Recommendation::plan);
    }
    auto trust = judge(task, person, method, plans);
    ICR_TRY(trust);
    for (const PlanTrust& one : *trust) {
        if (one.extrapolation && !arguments.front) {
            recourse->warnings.push_back(*one.extrapolation);
        }
    }
    return Answer{*std::move(recourse), *std::move(trust)};
}

Result<std::string> recommend(const PlanArguments& arguments, const CommonArguments& common)
{
    if (arguments.cautious && arguments.front) {
        return fail("--cautious chooses one action, so it does not go with --front, whose rows "
                    "have their intervals anyway");
    }
    auto task = setUpTask(arguments, common);
    ICR_TRY(task);
    const Context& context = task->scenario.context;
    for (const Method method : task->methods) {
        if (const auto actionable = checkActionable(context, method); !actionable) {
            return failAt(arguments.project, actionable.error());
        }
        if (const auto suited = checkCautious(method); arguments.cautious && !suited) {
            return failAt("--cautious", suited.error());
        }
    }
    for (const Person& person : task->people) {
        if (const auto possible = Abduction::of(context.model, person.values); !possible) {
            return failAt(task->placeOf(person), possible.error());
        }
    }

    if (task->project.cautious && arguments.refits == 0) {
        task->warnings.emplace_back(
            "the project is set to be cautious, but with --refits 0 it is not");
    }
    ICR_TRY(setUpTrust(arguments, common, *task));

    const std::size_t methodCount = task->methods.size();
    std::vector<Result<Answer>> results(task->people.size() * methodCount);
    {
        ProgressLine progress("searches", results.size());
        forEachInParallel(results.size(), common.threads, [&](std::size_t at) {
            results[at] = answer(*task, arguments, task->people[at / methodCount],
                                 task->methods[at % methodCount]);
            progress.advance();
        });
    }

    PlanCsv csv = startCsv(*task, arguments);
    for (std::size_t at = 0; at < results.size(); ++at) {
        const Person& person = task->people[at / methodCount];
        if (!results[at]) {
            return failAt(task->placeOf(person), results[at].error());
        }
        const auto& [recourse, trust] = *results[at];
        const PlanOwner owner{person, task->methods[at % methodCount], recourse.favourable};
        for (std::size_t target = 0; target < recourse.recommendations.size(); ++target) {
            const Recommendation& recommendation = recourse.recommendations[target];
            if (!arguments.front) {
                csv.add(owner, recommendation, trust[target]);
            }
            for (std::size_t point = 0; point < recourse.front.size(); ++point) {
                csv.add(owner, recommendation.target, recourse.front[point], trust[point]);
            }
        }
        for (const std::string& warning : recourse.warnings) {
            task->warnings.push_back(fmt::format("{}: {}", task->placeOf(person), warning));
        }
    }
    printRemarks(*task, arguments);
    return csv.str();
}

} // namespace

Command recourseCommand()
{
    const auto declare = [](const Flags& flags, PlanArguments& plan) {
        addPlanFlags(flags, plan);
        flags.toggle("--front", "Print every point of the Pareto front", plan.front);
        flags.toggle("--cautious", "The lower end of the 95% interval must reach the target",
                     plan.cautious);
        addSearch(flags, plan.search);
    };
    return makeCommand<PlanArguments>(
        "recourse", "Find the cheapest action that reaches the target",
        "  icr recourse wcgs --limit 5\n"
        "  icr recourse wcgs --limit 5 --cautious\n"
        "  icr recourse 7var-covid --limit 3 --method ce --method icr-ind --target 0.95\n"
        "  icr recourse 3var-causal --limit 1 --front --preset published",
        declare, recommend);
}

} // namespace icr::cli
