#include "app/commands/Commands.h"
#include "app/flags/Console.h"
#include "app/flags/StudyFlags.h"
#include "app/flags/StudyRun.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/io/project/WorkFile.h"
#include "core/io/reports/StudyFolder.h"
#include "core/io/reports/StudyPublished.h"
#include "core/project/document/PeopleCounted.h"

namespace icr::cli {
namespace {

struct StudyCommandArguments {
    std::vector<std::string> projects;
    StudyArguments study;
    AdviceArguments advice;
    const StudyTable* table = &studyTables().front();
    std::string folder;
    bool withTables = false;
    bool saved = false;
    /// As they were declared.
    std::optional<Flags> flags;
};

void declareStudy(const Flags& flags, StudyCommandArguments& arguments)
{
    flags.greedyList(
        {"PROJECT", "", "Built-in names or .icr files; \"study\" for the five study models", true},
        arguments.projects);
    flags.once(
        {"--table", "NAME",
         "results (default), the same as latex or markdown, people, applicants, claims, variables, "
         "retraining, audit, or the cost over all experiments as costs or costs-latex"},
        [&arguments](const std::string& word) -> Result<void> {
            std::vector<std::string> names;
            for (const StudyTable& table : studyTables()) {
                if (table.name == word) {
                    arguments.table = &table;
                    return {};
                }
                names.emplace_back(table.name);
            }
            return fail("there is no table {}; there are {}", quote(word), quoteList(names));
        });
    flags.text({"--folder", "DIR", "Also write all results, and the settings, to this folder"},
               arguments.folder);
    flags.toggle("--with-tables", "Copy each project's table of people into the folder too",
                 arguments.withTables);
    flags.toggle("--saved", "Run nothing, and use the results that the project file holds",
                 arguments.saved);
    addStudy(flags, arguments.study);
    addAdvice(flags, arguments.advice);
    arguments.flags = flags;
}

/// The folder's copies must not take the place of projects that hold more than they would.
Result<void> checkProjectCopies(const StudyCommandArguments& arguments,
                                const std::vector<Project>& projects, const CommonArguments& common)
{
    const auto paths = projectPathsIn(pathOfText(arguments.folder), projects);
    for (std::size_t at = 0; at < paths.size(); ++at) {
        ICR_TRY(checkNothingIsLost(paths[at], common));
        ICR_TRY(atPlace("--folder", checkStorable(projects[at])));
        const auto isCopy = [&](const std::string& input) {
            std::error_code absent;
            return std::filesystem::equivalent(pathOfText(input), paths[at], absent);
        };
        if (projects[at].table && !arguments.withTables &&
            std::ranges::any_of(arguments.projects, isCopy)) {
            return fail("{}: it would be replaced by a copy without its table; choose another "
                        "folder, or give --with-tables",
                        textOfPath(paths[at]));
        }
    }
    return {};
}

/// Before minutes of work, not after.
Result<void> checkStudyOutput(const StudyCommandArguments& arguments,
                              const std::vector<Project>& projects, const CommonArguments& common)
{
    const StudyArguments& study = arguments.study;
    if (arguments.table->name == "retraining" && !arguments.saved &&
        study.rounds.value_or(study.quick ? quickStudy().rounds : 0) == 0) {
        return fail("--table retraining needs --rounds, such as --rounds 5");
    }
    if (arguments.table->name != "audit" && (study.group || study.bins)) {
        return fail("--group and --bins are for --table audit");
    }
    if (!arguments.table->showsPublished && study.published && arguments.folder.empty()) {
        return fail("--published is for the tables results, latex and markdown");
    }
    if (!arguments.folder.empty()) {
        ICR_TRY(checkProjectCopies(arguments, projects, common));
        ICR_TRY(makeFolder(arguments.folder));
        ICR_TRY(checkWritable(pathOfText(arguments.folder) / "results.csv"));
    } else if (arguments.withTables) {
        return fail("--with-tables needs --folder");
    }
    return checkDestination(common.output);
}

Result<StudyReport> savedReport(const StudyCommandArguments& arguments)
{
    if (arguments.projects.size() > 1 ||
        arguments.flags->givenBeside({"--saved", "--table", "--folder", "--with-tables",
                                      "--published", "--group", "--bins", "--output", "--threads",
                                      "--assume", "--replace", "--actions", "--name"})) {
        return fail("--saved takes one project, and no flag that would change the study");
    }
    const std::string& name = arguments.projects.front();
    const auto work = host().work(name);
    ICR_TRY(work);
    std::ranges::for_each(work->warnings, warn);
    const std::optional<KeptStudy>& kept = work->notebook.study;
    if (!kept) {
        return fail("{}: it holds no results; run a study in the window and save the project",
                    name);
    }
    if (!holdsFor(*kept->results, kept->choice, work->project)) {
        warn("the project has changed since this study was run");
    }
    std::ranges::for_each(kept->results->warnings, warn);
    return StudyReport(*kept->results);
}

/// Also puts the group's exact name into the arguments.
Result<StudyReport> reportFor(StudyCommandArguments& arguments, const CommonArguments& common)
{
    StudyArguments& study = arguments.study;
    const auto check = [&](const std::vector<Project>& projects) -> Result<void> {
        if (study.group) {
            ICR_TRY(findGroup(projects, *study.group).map([&](const std::string& name) {
                study.group = name;
            }));
        }
        return checkStudyOutput(arguments, projects, common);
    };
    if (arguments.saved) {
        auto report = savedReport(arguments);
        ICR_TRY(report);
        std::vector<Project> projects;
        std::ranges::transform(report->results.projects, std::back_inserter(projects),
                               &ProjectResults::project);
        ICR_TRY(check(projects));
        return report;
    }
    const auto projects = setUpProjects(arguments.projects, common, arguments.advice);
    ICR_TRY(projects);
    ICR_TRY(check(*projects));
    const auto settings = settingsOf(study, arguments.advice, *projects);
    ICR_TRY(settings);
    return runOnConsole(*projects, *settings, common.threads, study.published);
}

Result<StudyOutput> runStudyCommand(StudyCommandArguments arguments, const CommonArguments& common)
{
    const StudyArguments& study = arguments.study;
    auto report = reportFor(arguments, common).and_then([&](StudyReport own) {
        return withActions(std::move(own), study, common.threads);
    });
    ICR_TRY(report);
    for (const ProjectResults& own : report->results.projects) {
        if (own.project.table) {
            note(fmt::format("{}: {}", own.project.name, describeBasis(own.project)));
        }
    }
    if (!arguments.folder.empty()) {
        ICR_TRY(writeStudyFolder(*report, arguments.folder,
                                 {study.published,
                                  arguments.withTables,
                                  {arguments.projects.begin(), arguments.projects.end()}}));
    }
    std::string table = arguments.table->write(
        *report, {study.published, {study.group, study.bins.value_or(defaultAuditBins)}});
    return StudyOutput{std::move(table), std::make_shared<const StudyReport>(*std::move(report))};
}

} // namespace

Command studyCommand()
{
    Command command = makeCommand<StudyCommandArguments>(
        "study", "Advise many people, let them act, and count who improves and is accepted",
        "  icr study 5var-skill --runs 3 --individuals 50\n"
        "  icr study study --folder results\n"
        "  icr study wcgs --quick --table audit --group age0",
        declareStudy, runStudyCommand);
    command.makesFolder = true;
    return command;
}

} // namespace icr::cli
