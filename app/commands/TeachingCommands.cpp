#include "app/commands/Commands.h"

#include "app/commands/PlanTask.h"
#include "app/flags/Console.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/io/reports/SweepCsv.h"
#include "core/io/tables/CsvWriter.h"
#include "core/io/tables/People.h"
#include "core/lesson/ClassMarks.h"
#include "core/plotdata/Beliefs.h"

namespace icr::cli {
namespace {

struct InferArguments {
    std::string project;
    Words observed;
    Words set;
};

Result<std::string> infer(const InferArguments& arguments, const CommonArguments& common)
{
    const auto project = setUpProject(arguments.project, common);
    ICR_TRY(project);
    const auto network = atPlace(
        arguments.project,
        checkResolved(*project)
            .and_then([&] { return buildModel(*project); })
            .and_then([&](const Model& model) { return BeliefNetwork::of(model, project->seed); }));
    ICR_TRY(network);
    const Model& model = network->model();
    std::vector<Finding> findings;
    for (const Finding::Kind kind : {Finding::Kind::Observed, Finding::Kind::Set}) {
        const auto add = [&](std::string_view name, std::string_view text) {
            const NodeId node = *variableNamed(*project, name);
            return parseValue(model, node, text).map([&](double value) {
                findings.push_back({node, value, kind});
            });
        };
        const bool sets = kind == Finding::Kind::Set;
        ICR_TRY(forEachPair(sets ? "--set" : "--observe", sets ? arguments.set : arguments.observed,
                            isVariableOf(*project), add));
    }
    const auto beliefs = network->given(findings);
    ICR_TRY(beliefs);
    if (beliefs->effectiveDraws) {
        (beliefs->isRough() ? warn : note)(
            fmt::format("The chances are simulated, and as sure as from {:.0f} people.",
                        *beliefs->effectiveDraws));
    }
    CsvWriter csv;
    csv.texts({"variable", "value", "from", "below", "probability"}).endRow();
    for (const NodeId node : model.graph().nodes()) {
        for (std::size_t at = 0; const BeliefRow& row : network->rows(node)) {
            csv.text(model.name(node));
            if (row.low != row.high) {
                csv.blank().number(row.low).number(row.high);
            } else {
                (model.levels(node).empty() ? csv.number(row.value)
                                            : csv.text(model.format(node, row.value)))
                    .blank()
                    .blank();
            }
            csv.number(beliefs->chances[node][at++]).endRow();
        }
    }
    return csv.str();
}

struct SweepArguments {
    PlanArguments plan;
    std::string setting;
    std::string values;
    std::size_t seeds = SweepRequest().seeds;
};

Result<std::string> sweep(const SweepArguments& arguments, const CommonArguments& common)
{
    ICR_TRY(checkOneGoal(arguments.plan.advice, "sweep"));
    if (arguments.plan.advice.cautious || arguments.plan.advice.robust ||
        arguments.plan.limit.value_or(1) > 1) {
        return fail("a sweep is of one person's ordinary search, so it takes no --cautious, "
                    "--robust or --limit");
    }
    const std::vector<const SearchSetting*> settings = sweptSettings();
    std::vector<std::string_view> keys(settings.size());
    std::ranges::transform(settings, keys.begin(), &SearchSetting::key);
    const auto chosen = atPlace("--setting", chooseWord(arguments.setting, keys));
    ICR_TRY(chosen);
    const auto values = atPlace("--values", parseSweepValues(arguments.values, *settings[*chosen]));
    ICR_TRY(values);
    const auto task = setUpTask(arguments.plan, common);
    ICR_TRY(task);
    if (task->people.empty()) {
        return fail("{}: there is nobody to advise", task->source);
    }
    const Person& person = task->people.front();
    ProgressLine progress("runs", values->size() * arguments.seeds);
    const auto swept =
        atPlace(task->placeOf(person),
                sweepSearch(task->scenario.context, person.values,
                            requestFor(task->methods.front(), *task, arguments.plan).search,
                            {settings[*chosen], *values, arguments.seeds},
                            progress.control(common.threads)));
    ICR_TRY(swept);
    note(fmt::format("{}: NSGA-II alone, without the local search.", task->placeOf(person)));
    return sweepCsv(*swept);
}

Result<std::string> mark(const Words& files, const CommonArguments& common)
{
    if (common.seed) {
        return fail("--seed has no use here: each lesson has its own");
    }
    std::vector<std::filesystem::path> paths(files.size());
    std::ranges::transform(files, paths.begin(),
                           [](const std::string& file) { return pathOfText(file); });
    return markClass(paths, {}, controlOf(common.threads))
        .map([](const std::vector<StudentMark>& marks) { return marksCsv(marks); });
}

} // namespace

Command inferCommand()
{
    const auto declare = [](const Flags& flags, InferArguments& arguments) {
        addProject(flags, arguments.project);
        flags.list({"--observe", "NAME=VALUE", "Look only at those who have this value"},
                   arguments.observed);
        flags.list({"--set", "NAME=VALUE", "Give everyone this value, whatever its causes"},
                   arguments.set);
    };
    return makeCommand<InferArguments>(
        "infer", "Give every variable's distribution, after observing or setting some",
        "  icr infer 7var-covid --observe fever=0\n  icr infer 7var-covid --set fever=0", declare,
        infer);
}

Command sweepCommand()
{
    const auto declare = [](const Flags& flags, SweepArguments& arguments) {
        addPlanFlags(flags, arguments.plan);
        flags.text({"--setting", "NAME",
                    "population, generations, crossover, mutation, patience or scouting", true},
                   arguments.setting);
        flags.text({"--values", "LIST", "Its values, with commas between them", true},
                   arguments.values);
        flags.count("--seeds", "Runs for each value (default: 5)", arguments.seeds, 1,
                    mostSweepSeeds);
        addAdvice(flags, arguments.plan.advice);
    };
    return makeCommand<SweepArguments>(
        "sweep", "Run NSGA-II for one person over the values of a setting",
        "  icr sweep wcgs --row 130 --setting population --values 8,16,48", declare, sweep);
}

Command markCommand()
{
    const auto declare = [](const Flags& flags, Words& files) {
        flags.greedyList(
            {"PATH", "", "Folders, .answers files, and the .lesson files that they answer", true},
            files);
    };
    return makeCommand<Words>("mark", "Mark the answers that a class has handed in",
                              "  icr mark handed-in week-3.lesson -o marks.csv", declare, mark);
}

} // namespace icr::cli
