#include "app/python/PackageCommands.h"

#include "app/flags/Host.h"
#include "app/flags/PeopleChoice.h"
#include "app/flags/ProjectSetup.h"
#include "core/io/tables/CsvWriter.h"

namespace icr::python {
namespace {

using namespace cli;

struct SettingsArguments {
    std::string project;
    AdviceArguments advice;
    PeopleArguments people;
    std::size_t limit = maxRows;
};

Command settingsCommand()
{
    const auto declare = [](const Flags& flags, SettingsArguments& arguments) {
        addProject(flags, arguments.project);
        addAdvice(flags, arguments.advice);
    };
    const auto run = [](const SettingsArguments& arguments, const CommonArguments& common) {
        return checkOneGoal(arguments.advice, "a project").and_then([&] {
            return setUpProject(arguments.project, common, arguments.advice);
        });
    };
    return makeCommand<SettingsArguments>("settings", "Open a project, with other settings", "",
                                          declare, run);
}

std::vector<Person> everyoneOf(const Project& project, const Scenario& scenario)
{
    std::vector<Person> people;
    // Of simulated people, a scenario keeps only the values of the half that trains.
    if (!project.table) {
        for (const Values& values : scenario.training) {
            people.push_back({people.size(), values, 0,
                              values[scenario.context.model.outcome()] == 1,
                              isTrained(project.classifier.kind)});
        }
        giveScores(people, *scenario.context.classifier);
    }
    std::ranges::transform(scenario.everyone(), std::back_inserter(people),
                           [](const Person* own) { return *own; });
    return people;
}

Result<std::string> listPeople(SettingsArguments arguments, const CommonArguments& common)
{
    const auto project = setUpProject(arguments.project, common);
    ICR_TRY(project);
    const auto scenario = atPlace(arguments.project, host().prepared(*project, common.threads));
    ICR_TRY(scenario);
    arguments.people.assume = common.assume;
    auto people = peopleOfFile(*project, *scenario, arguments.people);
    ICR_TRY(people);
    if (arguments.people.file.empty()) {
        people = everyoneOf(*project, *scenario);
    }
    people->resize(std::min(people->size(), arguments.limit));
    const Model& model = scenario->context.model;
    CsvWriter csv;
    csv.texts({"row", "score", "threshold", "accepted", "trained_on", "observed"});
    for (const NodeId node : model.features()) {
        csv.text("now:" + model.name(node));
    }
    csv.endRow();
    for (const Person& person : *people) {
        csv.number(static_cast<double>(person.row + 1))
            .exact(person.score)
            .exact(scenario->context.threshold)
            .number(scenario->rejects(person) ? 0 : 1)
            .number(person.trainedOn ? 1 : 0)
            .text(person.observed ? model.format(model.outcome(), *person.observed ? 1 : 0) : "");
        for (const NodeId node : model.features()) {
            const double value = person.values[node];
            model.levels(node).empty() ? csv.exact(value) : csv.text(model.format(node, value));
        }
        csv.endRow();
    }
    return csv.str();
}

Command peopleCommand()
{
    const auto declare = [](const Flags& flags, SettingsArguments& arguments) {
        addProject(flags, arguments.project);
        flags.text({"--people", "FILE", "A table (default: the project's own people)"},
                   arguments.people.file);
        flags.count("--limit", "Only the first N people", arguments.limit, 0, maxRows);
        addTable(flags, arguments.people.table);
    };
    return makeCommand<SettingsArguments>("people", "Score people by the classifier", "", declare,
                                          listPeople);
}

} // namespace

cli::Command commandNamed(const std::string& name)
{
    std::vector<Command> commands = allCommands();
    commands.insert(commands.end(), {modelCommand(), settingsCommand(), peopleCommand()});
    const auto found = std::ranges::find(commands, name, &Command::name);
    if (found == commands.end()) {
        throw std::invalid_argument("there is no command " + name);
    }
    return *found;
}

} // namespace icr::python
