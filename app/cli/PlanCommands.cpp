#include "app/cli/Commands.h"

#include "app/flags/Console.h"
#include "app/flags/ProjectSetup.h"
#include "core/base/Text.h"
#include "core/io/People.h"
#include "core/io/PlanCsv.h"
#include "core/io/TableReader.h"
#include "core/recourse/ActionSpace.h"
#include "core/recourse/Forecast.h"
#include "core/trust/Assumptions.h"
#include "core/trust/Cautious.h"
#include "core/trust/Support.h"

namespace icr::cli {
namespace {

/// For `recourse` and `whatif`.
struct PlanArguments {
    std::string project;
    std::string people;
    std::optional<std::size_t> limit;
    std::vector<Method> methods;
    std::vector<double> targets;
    bool bound = false;
    bool front = false;
    bool cautious = false;
    std::size_t refits = defaultRefitCount;
    /// NAME=VALUE.
    std::vector<std::string> settings;
    SearchArguments search;
};

/// What both commands work on.
struct Task {
    Project project;
    Scenario scenario;
    std::vector<Method> methods;
    std::vector<double> targets;
    std::vector<Person> people;
    /// The file or project that the people come from.
    std::string source;
    /// Printed only once the work has succeeded, so that an error stands alone.
    std::vector<std::string> warnings;
    /// Null without a table.
    std::shared_ptr<const Support> support;
    std::optional<ModelRefits> refits;

    std::string placeOf(const Person& person) const
    {
        return fmt::format("{}: row {}", source, person.row + 1);
    }
};

Result<void> choosePeople(const PlanArguments& arguments, Task& task)
{
    if (arguments.people.empty()) {
        task.source = arguments.project;
        task.people = task.scenario.rejected();
        if (task.scenario.rowsWithGaps > 0) {
            task.warnings.push_back(fmt::format(
                "rows of the table left out for a missing value: {}", task.scenario.rowsWithGaps));
        }
        if (task.people.empty()) {
            task.warnings.emplace_back("the classifier rejects nobody in the held-out half; raise "
                                       "--threshold, or give --people");
        }
        return {};
    }
    task.source = arguments.people;
    const auto table = readTable(arguments.people);
    ICR_TRY(table);
    auto read = readPeople(*table, task.scenario.context);
    if (!read) {
        return failAt(arguments.people, read.error());
    }
    if (const auto& gaps = read->rowsWithGaps; !gaps.empty()) {
        task.warnings.push_back(fmt::format("{}: rows left out for a missing value: {}, the first "
                                            "being row {}",
                                            task.source, gaps.size(), gaps.front() + 1));
    }
    task.people = std::move(read->people);
    return {};
}

Result<Task> setUpTask(const PlanArguments& arguments, const CommonArguments& common)
{
    const auto project = setUpProject(arguments.project, common, arguments.search);
    ICR_TRY(project);
    auto scenario = prepare(*project);
    if (!scenario) {
        return failAt(arguments.project, scenario.error());
    }
    Task task{*project, *std::move(scenario),
              arguments.methods.empty() ? std::vector{project->method} : arguments.methods,
              arguments.targets.empty() ? std::vector{project->target} : arguments.targets};
    ICR_TRY(choosePeople(arguments, task));
    task.people.resize(std::min(task.people.size(), arguments.limit.value_or(task.people.size())));
    return task;
}

Result<void> setUpTrust(const PlanArguments& arguments, const CommonArguments& common, Task& task)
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

Result<std::vector<PlanTrust>> judge(const Task& task, const Person& person, Method method,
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

std::vector<double> targetsFor(Method method, const Task& task)
{
    return method == Method::Ce ? std::vector{task.scenario.context.threshold} : task.targets;
}

PlanCsv startCsv(const Task& task, const PlanArguments& arguments)
{
    return PlanCsv(task.scenario.context,
                   arguments.bound ? PlanCsv::Bound::Shown : PlanCsv::Bound::Hidden,
                   task.support ? PlanCsv::Trust::Shown : PlanCsv::Trust::Hidden);
}

void printRemarks(const Task& task, const PlanArguments& arguments)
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

/// Names and levels may contain "=" too, so each one is tried as the divider.
Result<Change> parseSetting(const Task& task, std::string_view text)
{
    const Model& model = task.scenario.context.model;
    for (std::size_t at = text.find('='); at != std::string_view::npos;
         at = text.find('=', at + 1)) {
        if (const auto node = variableNamed(task.project, text.substr(0, at))) {
            if (*node == model.outcome()) {
                return fail("{} is the outcome, and only features can be set",
                            quote(model.name(*node)));
            }
            const auto value = parseValue(model, *node, text.substr(at + 1));
            ICR_TRY(value);
            return Change{*node, *value};
        }
    }
    if (text.find('=') == std::string_view::npos) {
        return fail("{} is not of the form NAME=VALUE", quote(text));
    }
    return fail(variableNamed(task.project, text.substr(0, text.find('='))).error());
}

Result<Action> parseAction(const Task& task, const std::vector<std::string>& settings)
{
    Action action;
    for (const std::string& setting : settings) {
        const auto change = parseSetting(task, setting);
        if (!change) {
            return failAt("--set", change.error());
        }
        if (std::ranges::count(action, change->node, &Change::node) > 0) {
            return fail("--set: {} is set twice",
                        quote(task.scenario.context.model.name(change->node)));
        }
        action.push_back(*change);
    }
    std::ranges::sort(action, {}, &Change::node);
    return action;
}

Result<void> addWhatIf(Task& task, const Person& person, Action action, PlanCsv& csv)
{
    const Context& context = task.scenario.context;
    auto forecast = Forecast::of(context, person.values);
    ICR_TRY(forecast);
    std::erase_if(action,
                  [&](const Change& change) { return change.value == person.values[change.node]; });
    for (const std::string& rule : brokenRules(context, person.values, action)) {
        task.warnings.push_back(
            fmt::format("{}: the action breaks a rule: {}", task.placeOf(person), rule));
    }
    for (const Method method : task.methods) {
        const auto plan = forecast->assess(action, method);
        ICR_TRY(plan);
        const auto trust = judge(task, person, method, {&*plan, 1});
        ICR_TRY(trust);
        if (const auto& warning = trust->front().extrapolation;
            warning && method == task.methods.front()) {
            task.warnings.push_back(fmt::format("{}: {}", task.placeOf(person), *warning));
        }
        for (const double target : targetsFor(method, task)) {
            csv.add({person, method, forecast->abduction().chanceOf(Outcome::Favourable)}, target,
                    *plan, trust->front());
        }
    }
    return {};
}

struct Answer {
    Recourse recourse;
    /// For each plan of the front if that is printed, and otherwise for each recommendation.
    std::vector<PlanTrust> trust;
};

Result<Answer> answer(const Task& task, const PlanArguments& arguments, const Person& person,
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

Result<std::string> tryAction(const PlanArguments& arguments, const CommonArguments& common)
{
    auto task = setUpTask(arguments, common);
    ICR_TRY(task);
    const auto action = parseAction(*task, arguments.settings);
    ICR_TRY(action);
    ICR_TRY(setUpTrust(arguments, common, *task));
    PlanCsv csv = startCsv(*task, arguments);
    for (const Person& person : task->people) {
        if (const auto added = addWhatIf(*task, person, *action, csv); !added) {
            return failAt(task->placeOf(person), added.error());
        }
    }
    printRemarks(*task, arguments);
    return csv.str();
}

void declareShared(const Flags& flags, PlanArguments& plan)
{
    addProject(flags, plan.project);
    flags.text({"--people", "FILE",
                "A table with a column for each feature (default: the rejected, held-out people)"},
               plan.people);
    flags.count("--limit", "Only the first N people", plan.limit, 0, maxRows);
    addMethods(flags, plan.methods,
               "ce, cr-ind, cr-sub, icr-ind (default) or icr-sub; may be repeated");
    addTargets(flags, plan.targets, "The confidence to reach (default 0.9); may be repeated");
    flags.toggle("--bound", "Add the acceptance bound as a column", plan.bound);
    flags.count("--refits",
                "Bootstrap refits for a fitted project's intervals (default 100, 0 for none)",
                plan.refits, 0, 10'000);
    addClassifier(flags, plan.search);
}

} // namespace

Command recourseCommand()
{
    const auto declare = [](const Flags& flags, PlanArguments& plan) {
        declareShared(flags, plan);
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

Command whatIfCommand()
{
    const auto declare = [](const Flags& flags, PlanArguments& plan) {
        declareShared(flags, plan);
        flags.greedyList({"--set", "NAME=VALUE", "A feature's new value"}, plan.settings);
    };
    return makeCommand<PlanArguments>(
        "whatif", "Compute the same figures for an action of your own",
        "  icr sample 7var-covid --rows 10 -o people.csv\n"
        "  icr whatif 7var-covid --people people.csv --set covid_shots=3 --set fever=0",
        declare, tryAction);
}

} // namespace icr::cli
