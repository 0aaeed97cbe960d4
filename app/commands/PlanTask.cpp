#include "app/commands/PlanTask.h"

#include "app/flags/Console.h"
#include "app/flags/PeopleChoice.h"
#include "core/advice/FarPeople.h"
#include "core/base/DiagnosticWords.h"
#include "core/base/Text.h"
#include "core/checks/ModelFaults.h"
#include "core/io/tables/People.h"
#include "core/model/LinkedValues.h"
#include "core/project/editing/DesignSteps.h"
#include "core/project/editing/ModelMatching.h"

#include "core/recourse/actions/Assumptions.h"
#include "core/recourse/actions/EmpiricalCdf.h"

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
        const auto change = atPlace("--set", parseSetting(task, setting));
        ICR_TRY(change);
        if (std::ranges::count(action, change->node, &Change::node) > 0) {
            return fail("--set: {} is set twice",
                        quote(task.scenario.context.model.name(change->node)));
        }
        action.push_back(*change);
    }
    if (task.file && person.row < task.file->actions.size()) {
        for (const Change& own : task.file->actions[person.row]) {
            if (std::ranges::count(action, own.node, &Change::node) == 0) {
                action.push_back(own);
            }
        }
    }
    return actionOf(std::move(action), person.values, task.scenario.context.model);
}

void PlanTask::add(const Person& person, const std::vector<Diagnostic>& more)
{
    for (const Diagnostic& own : more) {
        // Where each plan has its own figures, the first stands for all.
        auto known = std::ranges::find_if(diagnostics, [&](const auto& pair) {
            return pair.first == own ||
                   (pair.first.code == own.code && (own.code == DiagnosticCode::RejectedGraph ||
                                                    (own.code == DiagnosticCode::WorthMeasuring &&
                                                     own.variables == pair.first.variables)));
        });
        (known != diagnostics.end() ? *known
                                    : diagnostics.emplace_back(own, std::set<std::size_t>()))
            .second.insert(person.row + 1);
    }
}

void addPlanFlags(const Flags& flags, PlanArguments& plan)
{
    addProject(flags, plan.project);
    flags.text({"--people", "FILE",
                "A table with a column for each feature (default: the rejected, held-out people)"},
               plan.people);
    flags.text({"--id", "COLUMN", "Its column of ids, to be given back (default: one named id)"},
               plan.id);
    flags.count("--limit", "Only the first N people", plan.limit, 0, maxRows);
    flags.count("--row", "Only the person in this row, whoever that is", plan.row, 1, maxRows);
    addTable(flags, plan.peopleTable);
}

void addIntervalFlags(const Flags& flags, PlanArguments& plan)
{
    flags.toggle("--bound", "Add the acceptance bound as a column", plan.bound);
    flags.count("--refits", "Take a fitted project's intervals from N other fits; 0 for none",
                plan.draws, 0, 10'000);
}

Result<PlanTask> setUpTask(const PlanArguments& arguments, const CommonArguments& common)
{
    const auto project = setUpProject(arguments.project, common, arguments.advice);
    ICR_TRY(project);
    auto scenario = atPlace(arguments.project, host().prepared(*project, common.threads));
    ICR_TRY(scenario);
    const AdviceArguments& advice = arguments.advice;
    PlanTask task{*project, *std::move(scenario),
                  advice.methods.empty() ? std::vector{project->method} : advice.methods,
                  advice.targets.empty() ? std::vector{project->target} : advice.targets};
    ICR_TRY(checkCaution(advice, task.methods));
    if (project->cautious && arguments.draws == 0U) {
        return fail("a cautious search needs intervals, and --refits 0 gives none");
    }
    if (!project->search.localSearch && arguments.proofEffort > 1) {
        return fail("--proof: there is no proof without the local search");
    }
    if (auto doubt = doubtOfMatch(task.project, task.scenario)) {
        warn(*doubt);
    }
    auto chosen = choosePeople(
        task.project, task.scenario,
        {arguments.people, arguments.row, arguments.peopleTable, common.assume, arguments.id});
    ICR_TRY(chosen);
    task.people = std::move(chosen->people);
    task.warnings = std::move(chosen->warnings);
    task.source = arguments.people.empty() ? arguments.project : arguments.people;
    task.file = chosen->file;
    task.skipped = task.file ? task.file->skipped : task.skipped;
    if (arguments.limit && *arguments.limit < task.people.size()) {
        task.skipped.erase(task.skipped.lower_bound(
                               *arguments.limit == 0 ? 0 : task.people[*arguments.limit - 1].row),
                           task.skipped.end());
        task.people.resize(*arguments.limit);
    }
    for (const Person& person : task.people) {
        if (const auto within = checkWithinTable(person.values, task.scenario.context);
            !within && task.project.table) {
            task.outside[person.row] = within.error().message;
            task.warnings.push_back(
                fmt::format("{}: {}", task.placeOf(person), within.error().message));
        }
    }
    return task;
}

void setUpSafeguards(const PlanArguments& arguments, const CommonArguments& common, PlanTask& task)
{
    task.safeguards =
        host().safeguardsOf(task.project, task.scenario, arguments.draws, common.threads);
}

AdviceRequest requestFor(Method method, const PlanTask& task, const PlanArguments& arguments)
{
    AdviceRequest request = requestOf(task.project, task.scenario.context.model, method);
    request.search.targets = targetsFor(method, task);
    request.search.accepted = acceptanceWanted(task.project);
    request.search.wholeFront = arguments.front;
    request.search.proofWork *= arguments.proofEffort;
    if (arguments.mostConfident) {
        request.search.outOfReach = OutOfReach::MostConfident;
    }
    return request;
}

std::vector<double> targetsFor(Method method, const PlanTask& task)
{
    return method == Method::Ce ? std::vector{task.scenario.context.threshold} : task.targets;
}

PlanLimits limitsOf(Method method, const PlanTask& task)
{
    const Project& project = task.project;
    return {isBudget(project.aim) ? project.aim->value : Domain::unbounded,
            aimsAtImprovement(method) ? acceptanceWanted(project).value_or(0) : 0};
}

PlanCsv::Columns columnsFor(const PlanTask& task, const PlanArguments& arguments)
{
    return {.bound = arguments.bound,
            .trust = task.safeguards.support != nullptr,
            .slack = arguments.slack,
            .skips = task.file != nullptr,
            .ids = task.file          ? task.file->ids
                   : task.project.ids ? *task.project.ids
                                      : std::span<const std::string>()};
}

void addSkippedAbove(std::size_t row, PlanTask& task, PlanCsv& csv)
{
    for (auto own = task.skipped.begin(); own != task.skipped.end() && own->first < row;
         own = task.skipped.erase(own)) {
        csv.addSkipped(own->first, task.methods.front(), own->second);
    }
}

Result<void> skipOrFail(const Person& person, Method method, const Error& error, PlanTask& task,
                        PlanCsv& csv)
{
    if (!task.file || task.people.size() == 1) {
        return failAt(task.placeOf(person), error);
    }
    csv.addSkipped(person.row, method, error.message);
    task.warnings.push_back(fmt::format("{}: {}", task.placeOf(person), error.message));
    return {};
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
    std::vector<std::string> warnings = task.warnings;
    std::vector<std::string> doubts;
    std::vector<std::string> notes;
    for (const auto& [diagnostic, rows] : task.diagnostics) {
        (isDoubt(diagnostic.code)                ? doubts
         : diagnostic.severity == Severity::Note ? notes
                                                 : warnings)
            .push_back(
                fmt::format("{}: row {}{}: {}", task.source, *rows.begin(),
                            rows.size() > 1 ? fmt::format(" and {} more", rows.size() - 1) : "",
                            describe(diagnostic)));
    }
    if (constexpr std::size_t most = 8; warnings.size() > most) {
        warnings[most] = fmt::format("and {} more", warnings.size() - most);
        warnings.resize(most + 1);
    }
    std::ranges::for_each(warnings, warn);
    std::ranges::for_each(doubts, warn);
    notes.resize(std::min<std::size_t>(notes.size(), 4));
    std::ranges::for_each(notes, note);
    if (const auto& faults = task.safeguards.faults; faults && !faults->rejected.empty()) {
        note(
            fmt::format("The table rejects {} of the independences that the graph implies; see icr "
                        "check --independences.",
                        faults->rejected.size()));
    }
    if (arguments.bound) {
        note("acceptance_bound holds for the individualized post-recourse predictor. It promises "
             "nothing about the fitted classifier, whose figure is in the acceptance column.");
    }
    if (!task.project.accepted && !isTrained(task.project.classifier.kind) &&
        std::ranges::any_of(task.methods, aimsAtImprovement)) {
        note(fmt::format(
            "A plan of ICR must also get past the classifier, with a chance of {}. See --accepted.",
            usualAcceptance));
    }
    for (const Method method : task.methods) {
        if (method == Method::Ce && task.project.aim && !isBudget(task.project.aim)) {
            note("ce cuts no risk, and aims at the classifier's threshold.");
        }
        if (task.project.table) {
            note(fmt::format("{}: {}", nameOf(method), assumptionsOf(method)));
        }
    }
    if (task.project.aim) {
        note(fmt::format("The plans are {}.", describe(*task.project.aim)));
    }
    if (std::ranges::count(task.scenario.context.rules, Pricing::Effort, &ActionRule::pricing) >
        0) {
        note(fmt::format("A cost of 1 is like taking one measure from the middle of everyone into "
                         "the best {:.0f}%.",
                         100 * shareAfterEffort(1)));
    }
    if (task.project.table) {
        note(task.scenario.basis);
    }
    if (!task.project.notice.empty()) {
        note(task.project.notice + noticeOfHorizon(task.project.steps));
    }
}

} // namespace icr::cli
