#include "app/cli/Commands.h"

#include "app/cli/PlanTask.h"
#include "app/flags/Console.h"
#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/doubt/RobustPlan.h"
#include "core/recourse/ActionSpace.h"
#include "core/trust/Cautious.h"

namespace icr::cli {
namespace {

struct SearchResult {
    PersonAdvice advice;
    /// For each plan of the front, if that is printed.
    std::vector<PlanTrust> frontTrust;
};

Result<SearchResult> answerRobustly(const PlanTask& task, const Person& person,
                                    const RecourseOptions& options, OtherGraphs& graphs)
{
    const Context& context = task.scenario.context;
    const auto abduction = Abduction::of(context.model, person.values);
    ICR_TRY(abduction);
    SearchResult answer{{.search = {.favourable = abduction->chanceOf(Outcome::Favourable)}}};
    for (const double target : options.targets) {
        RecourseOptions own = options;
        own.targets = {target};
        const auto found = findRobustPlan(task.project, context, graphs, person.values, own);
        ICR_TRY(found);
        const auto trust =
            trustIn({&found->plan, 1}, options.method, person.values, context, task.safeguards);
        ICR_TRY(trust);
        answer.advice.plans.push_back({*found, trust->front()});
    }
    return answer;
}

Result<SearchResult> answer(const PlanTask& task, const PlanArguments& arguments,
                            const Person& person, Method method, OtherGraphs& graphs)
{
    if (task.outside.contains(person.row)) {
        return SearchResult();
    }
    const Context& context = task.scenario.context;
    RecourseOptions options = recourseOptionsOf(task.project);
    options.method = method;
    options.targets = targetsFor(method, task);
    options.wholeFront = arguments.front;
    options.proofWork = arguments.proofEffort * defaultProofWork;
    if (arguments.robust) {
        return answerRobustly(task, person, options, graphs);
    }
    const Caution caution = arguments.front      ? Caution::Off
                            : arguments.cautious ? Caution::Required
                                                 : cautionOf(task.project);
    auto advice = advise(person.values, context, task.safeguards, {options, caution});
    ICR_TRY(advice);
    if (!arguments.front) {
        return SearchResult{*std::move(advice)};
    }
    advice->warnings = advice->search.warnings;
    auto trust = trustIn(advice->search.front, method, person.values, context, task.safeguards);
    ICR_TRY(trust);
    return SearchResult{*std::move(advice), *std::move(trust)};
}

Result<std::string> recommend(const PlanArguments& arguments, const CommonArguments& common)
{
    if (arguments.cautious && arguments.front) {
        return fail("--cautious chooses one action, so it does not go with --front, whose rows "
                    "have their intervals anyway");
    }
    if (!arguments.robust && !arguments.rivals.against.empty()) {
        return fail("--against names the graphs for a robust plan, so add --robust. To score a "
                    "plan under them, use icr doubt");
    }
    if (arguments.robust && (arguments.cautious || arguments.front)) {
        return fail("--robust goes with neither --cautious nor --front");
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
        if (const auto possible = Abduction::of(context.model, person.values);
            !possible && !task->outside.contains(person.row)) {
            return failAt(task->placeOf(person), possible.error());
        }
    }

    if (task->project.cautious && arguments.refits == 0U) {
        task->warnings.emplace_back(
            "the project is set to be cautious, but with --refits 0 it is not");
    }
    ICR_TRY(setUpSafeguards(arguments, common, *task));

    const std::size_t methodCount = task->methods.size();
    std::vector<Result<SearchResult>> results(task->people.size() * methodCount);
    {
        OtherGraphs graphs;
        ProgressLine progress("searches", results.size());
        forEachInParallel(results.size(), common.threads, [&](std::size_t at) {
            results[at] = answer(*task, arguments, task->people[at / methodCount],
                                 task->methods[at % methodCount], graphs);
            progress.advance();
        });
    }

    PlanCsv csv = startCsv(*task, arguments);
    for (std::size_t at = 0; at < results.size(); ++at) {
        const Person& person = task->people[at / methodCount];
        if (addIfOutside(*task, person, task->methods[at % methodCount], csv)) {
            continue;
        }
        if (!results[at]) {
            return failAt(task->placeOf(person), results[at].error());
        }
        const auto& [advice, frontTrust] = *results[at];
        const PlanOwner owner{person, task->methods[at % methodCount], advice.search.favourable};
        for (const auto& [recommendation, trust] : advice.plans) {
            if (!arguments.front) {
                csv.add(owner, recommendation, trust);
                task->addDoubts(person, trust);
            }
            for (std::size_t point = 0; point < frontTrust.size(); ++point) {
                csv.add(owner, recommendation.target, advice.search.front[point],
                        frontTrust[point]);
                task->addDoubts(person, frontTrust[point]);
            }
        }
        for (const std::string& warning : advice.warnings) {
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
        flags.count("--proof", "Give the proof N times its usual work (default: 1; 0 for no proof)",
                    plan.proofEffort, 0, 1'000'000);
        flags.toggle("--front", "Print every point of the Pareto front", plan.front);
        flags.toggle("--cautious", "The lower end of the 95% interval must reach the target",
                     plan.cautious);
        const auto addAim = [&](const Flag& flag, Aim::Kind kind) {
            flags.once(flag, [&plan, kind](const std::string& word) -> Result<void> {
                const std::optional<double> value = parseNumber(word);
                if (!value) {
                    return fail("{} is not a number", quote(word));
                }
                return validate(plan.aims.emplace_back(Aim{kind, *value}));
            });
        };
        addAim(
            {"--budget", "COST", "In place of a target: the most confident plan within this cost"},
            Aim::Kind::Budget);
        addAim(
            {"--risk-cut", "SHARE", "In place of a target: take this share off each person's risk"},
            Aim::Kind::RiskCut);
        addRobustFlags(flags, plan);
        addSearch(flags, plan.search);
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
