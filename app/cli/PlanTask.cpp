#include "app/cli/PlanTask.h"

#include "app/flags/Console.h"
#include "app/flags/PeopleChoice.h"
#include "core/advice/FarPeople.h"
#include "core/base/Text.h"
#include "core/io/tables/People.h"
#include "core/model/LinkedValues.h"
#include "core/project/editing/ModelMatching.h"
#include "core/recourse/Forecast.h"
#include "core/trust/Assumptions.h"

namespace icr::cli {

namespace {

/// Names and levels may contain "=" too, so each one is tried as the divider.
Result<Change> parseSetting(const PlanTask& task, std::string_view text)
{
    const Model& model = task.scenario.context.model;
    for (std::size_t at = text.find('='); at != std::string_view::npos;
         at = text.find('=', at + 1)) {
        if (const auto node = variableNamed(task.project, text.substr(0, at))) {
            if (*node == model.outcome() || model.isHidden(*node)) {
                return fail("{} is {}, and only features can be set", quote(model.name(*node)),
                            model.isHidden(*node) ? "hidden" : "the outcome");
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

} // namespace

Result<Action> actionFor(const PlanTask& task, const std::vector<std::string>& settings,
                         const Person& person)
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
    std::erase_if(action,
                  [&](const Change& change) { return change.value == person.values[change.node]; });
    completeSwaps(task.scenario.context.model, person.values, action);
    return action;
}

void addRobustFlags(const Flags& flags, PlanArguments& plan)
{
    addRivals(flags, plan.rivals,
              "A rival graph: a file, or one that the project keeps; may be repeated (default: all "
              "that it keeps)");
    addGraphFile(flags, plan.rivals.reading);
    flags.toggle("--robust", "The plan must reach the target under every rival graph too",
                 plan.robust);
}

void PlanTask::addDoubts(const Person& person, const PlanTrust& trust)
{
    for (const Doubt& doubt : trust.doubts) {
        const auto known = std::ranges::find(doubts, doubt.text, &SharedDoubt::text);
        (known != doubts.end() ? *known : doubts.emplace_back(SharedDoubt{doubt.text}))
            .rows.insert(person.row + 1);
    }
}

void addPlanFlags(const Flags& flags, PlanArguments& plan)
{
    addProject(flags, plan.project);
    flags.text({"--people", "FILE",
                "A table with a column for each feature (default: the rejected, held-out people)"},
               plan.people);
    flags.count("--limit", "Only the first N people", plan.limit, 0, maxRows);
    flags.count("--row", "Only the person in this row, whoever that is", plan.row, 1, maxRows);
    addMethods(flags, plan.methods,
               "ce, cr-ind, cr-sub, icr-ind or icr-sub; may be repeated (default: the project's)");
    addTargets(flags, plan.targets,
               "The confidence to reach; may be repeated (default: the project's)");
    flags.toggle("--bound", "Add the acceptance bound as a column", plan.bound);
    flags.count(
        "--refits",
        "Take a fitted project's intervals from N bootstrap refits (slower; 0 for no intervals)",
        plan.refits, 0, 10'000);
    addClassifier(flags, plan.search.classifier);
    addTable(flags, plan.peopleTable);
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
    if (arguments.aims.size() + (arguments.targets.empty() ? 0 : 1) > 1) {
        return fail("--target, --budget and --risk-cut each say what to aim at; give one of them");
    }
    task.project.aim = !arguments.aims.empty()     ? arguments.aims.front()
                       : arguments.targets.empty() ? project->aim
                                                   : std::nullopt;
    ICR_TRY(applyRivals(arguments.rivals, task.project, common.assume));
    if (auto doubt = doubtOfMatch(task.project, task.scenario)) {
        warn(*doubt);
    }
    auto chosen =
        choosePeople(task.project, task.scenario,
                     {arguments.people, arguments.row, arguments.peopleTable, common.assume});
    ICR_TRY(chosen);
    task.people = std::move(chosen->people);
    task.warnings = std::move(chosen->warnings);
    task.source = arguments.people.empty() ? arguments.project : arguments.people;
    task.people.resize(std::min(task.people.size(), arguments.limit.value_or(task.people.size())));
    for (const Person& person : task.people) {
        if (const auto within =
                checkWithinTable(person.values, task.project, task.scenario.context);
            !within) {
            task.outside[person.row] = within.error().message;
            task.warnings.push_back(
                fmt::format("{}: {}", task.placeOf(person), within.error().message));
        }
    }
    return task;
}

Result<void> setUpSafeguards(const PlanArguments& arguments, const CommonArguments& common,
                             PlanTask& task)
{
    ProgressLine progress("refits", arguments.refits.value_or(0));
    task.safeguards =
        makeSafeguards(task.project, task.scenario, arguments.refits,
                       {common.threads, {}, [&](std::size_t, std::size_t) { progress.advance(); }});
    if (const auto possible =
            checkCaution(Caution::Required, task.methods.front(), task.safeguards);
        arguments.cautious && !possible) {
        return failAt(arguments.project + ": --cautious", possible.error());
    }
    if (const auto warning = missingIntervals(task.safeguards)) {
        task.warnings.push_back(*warning);
    }
    return {};
}

std::vector<double> targetsFor(Method method, const PlanTask& task)
{
    return method == Method::Ce ? std::vector{task.scenario.context.threshold} : task.targets;
}

PlanCsv startCsv(const PlanTask& task, const PlanArguments& arguments)
{
    return PlanCsv(task.scenario.context,
                   arguments.bound ? PlanCsv::Bound::Shown : PlanCsv::Bound::Hidden,
                   task.safeguards.support ? PlanCsv::Trust::Shown : PlanCsv::Trust::Hidden);
}

bool addIfOutside(const PlanTask& task, const Person& person, Method method, PlanCsv& csv)
{
    const auto found = task.outside.find(person.row);
    if (found == task.outside.end()) {
        return false;
    }
    for (const double target : targetsFor(method, task)) {
        csv.addOutside(person, method, target, found->second);
    }
    return true;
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
    for (const auto& [text, rows] : task.doubts) {
        warn(fmt::format("{}: row {}{}: {}", task.source, *rows.begin(),
                         rows.size() > 1 ? fmt::format(" and {} more", rows.size() - 1) : "",
                         text));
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
