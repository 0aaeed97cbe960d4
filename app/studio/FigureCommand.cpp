#include "app/studio/FigureCommand.h"

#include "app/flags/ProjectSetup.h"
#include "app/flags/StudyRun.h"
#include "app/studio/FigureOfPerson.h"
#include "app/studio/StyleFlags.h"
#include "core/base/Text.h"
#include "ui/audit/AuditPainting.h"
#include "ui/charts/FigureArtwork.h"
#include "ui/export/Rendering.h"
#include "ui/graph/GraphFigure.h"
#include "ui/study/ActionFigures.h"
#include "ui/study/AuditFigures.h"
#include "ui/study/MeasureFigures.h"

namespace icr::cli {
namespace {

constexpr std::array<std::string_view, 14> figureNames{
    "graph",     "front", "plan",       "improvement", "acceptance", "refit",    "cost",
    "variables", "roles", "retraining", "audit-reach", "audit-cost", "overview", "audit"};

bool showsOneProject(FigureKind kind)
{
    return kind <= FigureKind::Plan || kind == FigureKind::Roles ||
           kind == FigureKind::AuditReach || kind == FigureKind::AuditCost ||
           kind == FigureKind::Audit;
}

ui::Figure studyFigure(const FigureArguments& arguments, const ui::StudyView& view,
                       const ui::Groupings& groupings)
{
    const auto audit = [&] {
        return ui::auditFigures(view, ui::groupingOf(view.results().projects.front(), groupings),
                                arguments.study.bins.value_or(defaultAuditBins));
    };
    switch (*arguments.kind) {
    case FigureKind::Acceptance:
        return ui::measureFigure(view, Measure::Accepted);
    case FigureKind::Refit:
        return ui::measureFigure(view, Measure::AcceptedRefit);
    case FigureKind::Cost:
        return ui::measureFigure(view, Measure::Cost);
    case FigureKind::Variables:
        return ui::variablesFigure(view);
    case FigureKind::Roles:
        return ui::rolesFigure(view);
    case FigureKind::Retraining:
        return ui::retrainingFigure(view);
    case FigureKind::AuditReach:
        return audit().reach;
    case FigureKind::AuditCost:
        return audit().cost;
    default:
        return ui::measureFigure(view, Measure::Improved);
    }
}

Result<ui::Artwork> studyArtwork(const FigureArguments& arguments)
{
    if (!arguments.people.empty() || arguments.row) {
        return fail("--people and --row are for the figures front and plan; a study draws its own");
    }
    auto projects = setUpProjects(arguments.projects, arguments.common, arguments.search);
    ICR_TRY(projects);
    for (Project& project : *projects) {
        project.cautious = project.cautious || arguments.cautious;
        project.showsColumnNames = project.showsColumnNames || arguments.columnNames;
    }
    StudySettings settings = settingsOf(arguments.study);
    settings.individuals =
        std::min(settings.individuals, arguments.limit.value_or(settings.individuals));
    if (arguments.kind != FigureKind::Retraining) {
        settings.rounds = 0;
    } else if (settings.rounds == 0) {
        return fail("--figure retraining needs --rounds, such as --rounds 5");
    }
    if (arguments.kind == FigureKind::Refit && settings.refits == 0) {
        return fail("--figure refit needs at least one refit");
    }
    ui::Groupings groupings;
    if (arguments.study.group) {
        const auto name = findGroup(*projects, *arguments.study.group);
        ICR_TRY(name);
        groupings[projects->front().name] = *name;
    }
    auto report =
        runOnConsole(*projects, settings, arguments.common.threads, arguments.study.published);
    ICR_TRY(report);
    const ui::StudyView view{std::make_shared<const StudyReport>(*std::move(report)),
                             projects->size() == 1 ? std::optional<std::size_t>(0) : std::nullopt,
                             mainTarget(normalized(settings)), arguments.study.published,
                             arguments.base};
    return arguments.kind == FigureKind::Overview
               ? ui::overviewArtwork(view)
               : ui::artworkOf(studyFigure(arguments, view, groupings));
}

Result<ui::Artwork> auditFigure(Project project, const FigureArguments& arguments)
{
    if (!arguments.people.empty() || arguments.row || arguments.study.targets.size() > 1) {
        return fail("--figure audit draws its own people, and has one target");
    }
    project.target =
        arguments.study.targets.empty() ? project.target : arguments.study.targets.front();
    const auto scenario = prepare(project);
    ICR_TRY(scenario);
    const auto group = arguments.study.group ? variableNamed(project, *arguments.study.group)
                                             : usualGroup(project, scenario->context.model);
    if (!group) {
        return failAt("--group", group.error());
    }
    return auditGaming(project, *scenario, arguments.limit.value_or(defaultAuditedPeople),
                       {arguments.common.threads})
        .map([&](const GamingAudit& audit) {
            return ui::auditArtwork(audit, project, scenario->context, *group);
        });
}

Result<ui::Artwork> artworkFor(const FigureArguments& arguments)
{
    const FigureKind kind = *arguments.kind;
    const std::string_view name = figureNames[static_cast<std::size_t>(kind)];
    if (arguments.projects.empty()) {
        return fail("--figure needs a project, as in: icr-studio 5var-skill --figure {}", name);
    }
    if (showsOneProject(kind) &&
        (arguments.projects.size() > 1 || arguments.projects.front() == "study")) {
        return fail("--figure {} shows one project", name);
    }
    if (kind > FigureKind::Plan && kind != FigureKind::Audit) {
        return studyArtwork(arguments);
    }
    auto project = setUpProject(arguments.projects.front(), arguments.common, arguments.search);
    ICR_TRY(project);
    project->showsColumnNames = project->showsColumnNames || arguments.columnNames;
    return kind == FigureKind::Graph   ? ui::signedGraphArtwork(*project)
           : kind == FigureKind::Audit ? auditFigure(*std::move(project), arguments)
                                       : personArtwork(*project, arguments);
}

} // namespace

void declareFigure(const Flags& flags, FigureArguments& arguments)
{
    flags.greedyList({"PROJECT", "",
                      "A built-in name or an .icr file. A study's figure takes several, or "
                      "\"study\" for the five study models"},
                     arguments.projects);
    const Flags figure = flags.group("Figure", "Write a figure in place of opening the window");
    figure.once({"--figure", "NAME",
                 "graph or audit; of one person front or plan; of a study overview, improvement, "
                 "acceptance, refit, "
                 "cost, variables, roles, retraining, audit-reach or audit-cost"},
                [&arguments](const std::string& word) -> Result<void> {
                    const auto* found = std::ranges::find(figureNames, word);
                    if (found == figureNames.end()) {
                        return fail("there is no figure {}; icr-studio --help lists them",
                                    quote(word));
                    }
                    arguments.kind = static_cast<FigureKind>(found - figureNames.begin());
                    return {};
                });
    figure.text({"-o,--output", "FILE", "A .png, .svg or .pdf file, or .csv for the data"},
                arguments.common.output);
    figure.once({"--over", "WHOM",
                 "A study's rates are over those who acted (default), or all the rejected: acted "
                 "or rejected"},
                [&arguments](const std::string& word) -> Result<void> {
                    if (word != "acted" && word != "rejected") {
                        return fail("{} must be acted or rejected", quote(word));
                    }
                    arguments.base = word == "acted" ? Base::Acted : Base::Rejected;
                    return {};
                });
    figure.toggle("--column-names", "In place of the project's wording", arguments.columnNames);
    addStyle(figure, arguments.style);
    figure.count("--dpi", "Dots per inch of a PNG (default: 300)", arguments.dotsPerInch,
                 ui::leastDotsPerInch, ui::mostDotsPerInch);
    addSeedAndThreads(flags, arguments.common);
    const Flags person = flags.group("Person", "By default the first rejected, held-out person");
    person.text({"--people", "FILE", "A table with a column for each feature"}, arguments.people);
    person.count("--row", "The person in this row, from 1", arguments.row, 1, maxRows);
    person.count("--limit", "Only the first N people", arguments.limit, 1, maxRows);
    addTable(flags, arguments.peopleTable);
    person.toggle("--cautious", "The lower end of the interval must reach the target",
                  arguments.cautious);
    person.toggle("--front,--bound", "Taken over from icr recourse; they change no figure",
                  arguments.redundant);
    addStudy(flags, arguments.study);
    addClassifier(flags, arguments.search.classifier);
    addSearch(flags, arguments.search);
}

Result<void> writeFigure(const FigureArguments& arguments)
{
    const std::string& path = arguments.common.output;
    if (path.empty()) {
        return fail("--figure needs -o FILE, ending in .png, .svg, .pdf or .csv");
    }
    const auto format = ui::formatOf(path);
    ICR_TRY(format);
    ICR_TRY(checkDestination(path));
    const int dotsPerInch = arguments.dotsPerInch.value_or(ui::defaultDotsPerInch);
    if (*format == ui::FileFormat::Png) {
        ICR_TRY(ui::checkImageSize(ui::styled({}, arguments.style).size, dotsPerInch));
    }
    auto artwork = artworkFor(arguments);
    ICR_TRY(artwork);
    ICR_TRY(checkRanges(*artwork, arguments.style));
    const ui::Artwork shown = ui::styled(*std::move(artwork), arguments.style);
    ICR_TRY(ui::checkRoom(shown));
    return ui::writeEncoded(path, ui::renderFile(shown, *format, dotsPerInch));
}

} // namespace icr::cli
