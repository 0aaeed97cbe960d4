#include "app/studio/FigureCommand.h"

#include "app/flags/ProjectSetup.h"
#include "app/flags/ReportFlags.h"
#include "app/flags/StudyRun.h"
#include "app/studio/FigureOfPerson.h"
#include "app/studio/StyleFlags.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "ui/audit/AuditDocument.h"
#include "ui/charts/FigureArtwork.h"
#include "ui/export/PdfPages.h"
#include "ui/export/Rendering.h"
#include "ui/graph/GraphFigure.h"
#include "ui/study/MeasureFigures.h"
#include "ui/study/StudyFigures.h"
#include "ui/widgets/Words.h"
#include <fmt/ranges.h>

namespace icr::cli {
namespace {

/// With no figure, the overview.
Result<ui::Artwork> studyArtwork(const ui::StudyFigure* figure, std::vector<Project> projects,
                                 const FigureArguments& arguments)
{
    auto settings = settingsOf(arguments.study, arguments.advice, projects);
    ICR_TRY(settings);
    settings->individuals =
        std::min(settings->individuals, arguments.limit.value_or(settings->individuals));
    const auto needs = figure != nullptr ? figure->needs : ui::StudyFigure::Needs::Nothing;
    if (needs != ui::StudyFigure::Needs::Rounds) {
        settings->rounds = 0;
    } else if (settings->rounds == 0) {
        return fail("--figure {} needs --rounds, such as --rounds 5", figure->name);
    }
    if (needs == ui::StudyFigure::Needs::Refits && settings->refits == 0) {
        return fail("--figure {} needs at least one refit", figure->name);
    }
    ui::StudyView view{.project =
                           projects.size() == 1 ? std::optional<std::size_t>(0) : std::nullopt,
                       .target = mainTarget(normalized(*settings)),
                       .published = arguments.study.published,
                       .base = arguments.base,
                       .bins = arguments.study.bins.value_or(defaultAuditBins)};
    if (arguments.study.group) {
        const auto name = findGroup(projects, *arguments.study.group);
        ICR_TRY(name);
        view.groupings[projects.front().name] = *name;
    }
    auto report =
        runOnConsole(projects, *settings, arguments.common.threads, view.published)
            .and_then([&](StudyReport own) {
                return withActions(std::move(own), arguments.study, arguments.common.threads);
            });
    ICR_TRY(report);
    view.report = std::make_shared<const StudyReport>(*std::move(report));
    return figure != nullptr ? ui::artworkOf(figure->draw(view)) : ui::overviewArtwork(view);
}

Result<ui::Artwork> auditFigure(const Project& project, const FigureArguments& arguments)
{
    ICR_TRY(checkOneGoal(arguments.advice, "the audit"));
    const auto scenario = prepare(project);
    ICR_TRY(scenario);
    const auto group = arguments.study.group ? variableNamed(project, *arguments.study.group)
                                             : usualGroup(project, scenario->context.model);
    if (!group) {
        return failAt("--group", group.error());
    }
    const auto others = peopleOfFile(project, *scenario, peopleOf(arguments));
    ICR_TRY(others);
    return auditGaming(project, *scenario, arguments.limit.value_or(defaultAuditedPeople),
                       {arguments.common.threads}, *others)
        .map([&](const GamingAudit& audit) {
            return ui::auditArtwork(audit, project, scenario->context, *group,
                                    ui::qt(textOfPath(pathOfText(arguments.people).filename())));
        });
}

struct NamedFigure {
    std::string name;
    /// The flags, and the headings of flags, that it uses beside those of every figure. It refuses
    /// the others.
    Words uses;
    /// The letters have none.
    std::function<Result<ui::Artwork>(const std::vector<Project>&, const FigureArguments&)> draw;
    bool showsOneProject = true;
};

std::vector<NamedFigure> namedFigures()
{
    const auto advising = [](Words more) {
        more.insert(more.end(),
                    {"--target", "--limit", "Goal", "Search", "Classifier", "Your own classifier"});
        return more;
    };
    const Words ofPerson =
        advising({"--method", "--refits", "Person", "The table's cells", "The table's file"});
    const auto ofStudy = [&](Words more) {
        more.insert(more.end(), {"--method", "--over", "--runs", "--individuals", "--quick",
                                 "--actions", "--name"});
        return advising(std::move(more));
    };
    std::vector<NamedFigure> figures{
        {"graph", {"--lock"}, [](auto& all, auto&) { return ui::signedGraphArtwork(all[0]); }},
        {"audit", advising({"--group", "--people", "The table's cells", "The table's file"}),
         [](auto& all, auto& own) { return auditFigure(all[0], own); }},
        {"front", ofPerson, [](auto& all, auto& own) { return frontOfPerson(all[0], own); }},
        {"plan", ofPerson, [](auto& all, auto& own) { return planOfPerson(all[0], own); }},
        {"letters", advising({"--method", "--refits", "Person", "Letters", "The table's cells",
                              "The table's file"})},
        {"report",
         {"--section"},
         [](auto&, const FigureArguments& own) {
             return reportOn(own.projects.front(), own.sections, own.common)
                 .map([](paper::Document report) { return ui::artworkOf(std::move(report)); });
         }},
        {"overview", ofStudy({"--refits", "--published"}), std::bind_front(studyArtwork, nullptr),
         false}};
    for (const ui::StudyFigure& figure : ui::studyFigures()) {
        using enum ui::StudyFigure::Needs;
        Words uses = figure.view == "groups"   ? Words{"--group", "--bins"}
                     : figure.view == "charts" ? Words{"--published"}
                                               : Words();
        uses.emplace_back(figure.needs == Refits   ? "--refits"
                          : figure.needs == Rounds ? "--rounds"
                                                   : "");
        figures.push_back({figure.name, ofStudy(std::move(uses)),
                           std::bind_front(studyArtwork, &figure), figure.showsOneProject});
    }
    return figures;
}

Result<std::vector<Project>> projectsFor(NamedFigure figure, const FigureArguments& arguments,
                                         const Flags& flags)
{
    const Words always = figure.draw ? Words{"Figure", "--seed", "--threads"}
                                     : Words{"--figure",       "--output", "--assume",
                                             "--column-names", "--seed",   "--threads"};
    figure.uses.insert(figure.uses.end(), always.begin(), always.end());
    if (const auto unused = flags.givenBeside(figure.uses)) {
        return fail("--figure {} has no use for {}", figure.name, *unused);
    }
    if (arguments.projects.empty()) {
        return fail("--figure needs a project, as in: icr-studio 5var-skill --figure {}",
                    figure.name);
    }
    auto projects = setUpProjects(arguments.projects, arguments.common, arguments.advice);
    ICR_TRY(projects);
    if (figure.showsOneProject && projects->size() > 1) {
        return fail("--figure {} shows one project", figure.name);
    }
    for (Project& project : *projects) {
        project.showsColumnNames = project.showsColumnNames || arguments.columnNames;
    }
    return projects;
}

} // namespace

void declareFigure(const Flags& flags, FigureArguments& arguments)
{
    flags.greedyList({"PROJECT", "",
                      "A built-in name or an .icr file. A study's figure takes several, or "
                      "\"study\" for the five study models"},
                     arguments.projects);
    const Flags figure = flags.group("Figure", "Write a figure in place of opening the window");
    Words names;
    std::ranges::transform(namedFigures(), std::back_inserter(names), &NamedFigure::name);
    figure.once({"--figure", "NAME", fmt::format("{}", fmt::join(names, ", "))},
                [&arguments, names](const std::string& word) -> Result<void> {
                    if (std::ranges::count(names, word) == 0) {
                        return fail("there is no figure {}; icr-studio --help lists them",
                                    quote(word));
                    }
                    arguments.figure = word;
                    return {};
                });
    figure.text({"-o,--output", "FILE",
                 "A .png, .svg or .pdf file, or .csv for the data. A plan, audit or report may "
                 "also be .html, .md or .tex, and letters a folder"},
                arguments.common.output);
    flags.once({"--over", "WHOM",
                "A study's rates are over those who acted (default), or all the rejected: acted "
                "or rejected"},
               [&arguments](const std::string& word) -> Result<void> {
                   if (word != "acted" && word != "rejected") {
                       return fail("{} must be acted or rejected", quote(word));
                   }
                   arguments.base = word == "acted" ? Base::Acted : Base::Rejected;
                   return {};
               });
    figure.toggle("--assume", "Take the proposed answer to each question about a file",
                  arguments.common.assume);
    figure.toggle("--column-names", "In place of the project's wording", arguments.columnNames);
    addStyle(figure, arguments.style);
    figure.count("--dpi", "Dots per inch of a PNG (default: 300)", arguments.dotsPerInch,
                 ui::leastDotsPerInch, ui::mostDotsPerInch);
    addSeedAndThreads(flags, arguments.common);
    const Flags person = flags.group("Person", "By default the first rejected, held-out person");
    person.text({"--people", "FILE", "A table with a column for each feature"}, arguments.people);
    person.text({"--id", "COLUMN", "Its column of ids (default: one named id)"}, arguments.id);
    person.count("--row", "The person in this row, from 1", arguments.row, 1, maxRows);
    person.count("--limit", "Only the first N people", arguments.limit, 1, maxRows);
    const Flags letters = flags.group(
        "Letters", "In place of the project's own words. {id} stands for each person's id");
    letters.text({"--sender", "TEXT", "At the head of each letter"}, arguments.letter.sender);
    letters.text({"--opening", "TEXT", "Before the decision"}, arguments.letter.opening);
    letters.text({"--closing", "TEXT", "At its end"}, arguments.letter.closing);
    addSections(flags, arguments.sections);
    addTable(flags, arguments.peopleTable);
    addStudy(flags, arguments.study);
    addAdvice(flags, arguments.advice);
}

Result<void> writeFigure(const FigureArguments& arguments, const Flags& flags)
{
    const std::string& path = arguments.common.output;
    if (path.empty()) {
        return fail("--figure needs -o FILE, ending in .png, .svg, .pdf or .csv");
    }
    const std::vector<NamedFigure> figures = namedFigures();
    const NamedFigure& figure = *std::ranges::find(figures, arguments.figure, &NamedFigure::name);
    if (!figure.draw) {
        return projectsFor(figure, arguments, flags)
            .and_then([&](const std::vector<Project>& projects) {
                return lettersToPeople(projects.front(), arguments);
            });
    }
    const auto format = ui::formatOf(path);
    ICR_TRY(format);
    ICR_TRY(checkDestination(path));
    const int dotsPerInch = arguments.dotsPerInch.value_or(ui::defaultDotsPerInch);
    if (*format == ui::FileFormat::Png) {
        ICR_TRY(ui::checkImageSize(ui::styled({}, arguments.style).size, dotsPerInch));
    }
    auto artwork =
        projectsFor(figure, arguments, flags).and_then([&](const std::vector<Project>& projects) {
            return figure.draw(projects, arguments);
        });
    ICR_TRY(artwork);
    ICR_TRY(checkRanges(*artwork, arguments.style));
    const ui::Artwork shown = ui::styled(*std::move(artwork), arguments.style);
    ICR_TRY(ui::checkRoom(shown));
    return ui::writeEncoded(path, ui::renderFile(shown, *format, dotsPerInch));
}

} // namespace icr::cli
