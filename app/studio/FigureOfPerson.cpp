#include "app/studio/FigureOfPerson.h"

#include "app/flags/Console.h"
#include "app/flags/PeopleChoice.h"
#include "core/advice/FarPeople.h"
#include "ui/charts/FigureArtwork.h"
#include "ui/person/plan/PlanExport.h"
#include "ui/person/search/PersonFigures.h"
#include "ui/person/session/PlanWork.h"

namespace icr::cli {
namespace {

Result<Person> choosePerson(const Project& project, const Scenario& scenario,
                            const FigureArguments& arguments)
{
    const auto chosen = choosePeople(
        project, scenario,
        {arguments.people, arguments.row, arguments.peopleTable, arguments.common.assume});
    ICR_TRY(chosen);
    if (chosen->people.empty()) {
        return fail("{}",
                    chosen->warnings.empty() ? "there is nobody to show" : chosen->warnings.back());
    }
    std::ranges::for_each(chosen->warnings, warn);
    const Person& person = chosen->people.front();
    if (const auto within = checkWithinTable(person.values, project, scenario.context); !within) {
        return failAt(fmt::format("row {}", person.row + 1), within.error());
    }
    return person;
}

Result<MethodRun> searchFor(const ui::Question& question)
{
    RecourseOptions options = question.options();
    options.wholeFront = true;
    MethodRun run;
    run.result = std::make_shared<const Result<Recourse>>(findRecourse(
        question.person->context(), question.person->values, options, {},
        [&run](SearchProgress progress) {
            run.history = {std::make_shared<const SearchProgress>(std::move(progress))};
        }));
    ICR_TRY(*run.result);

    return run;
}

Result<ui::ShownPlan> planFor(const ui::Question& question, const MethodRun& run,
                              const FigureArguments& arguments)
{
    const ui::PersonCase& person = *question.person;
    const ui::PlanRequest request{question,
                                  {},
                                  run,
                                  arguments.cautious ? Caution::Required
                                                     : cautionOf(*person.project),
                                  makeSafeguards(*person.project, *person.scenario, std::nullopt,
                                                 {arguments.common.threads})};
    if (const auto possible = checkCaution(request.caution, question.method, request.safeguards);
        !possible) {
        return failAt("--cautious", possible.error());
    }
    auto shown = ui::workOutPlan(request, {});
    for (const QString& warning : shown ? shown->warnings : QStringList()) {
        warn(warning.toStdString());
    }
    for (const Doubt& doubt : shown ? shown->doubts : std::vector<Doubt>()) {
        warn(doubt.text);
    }
    return shown;
}

} // namespace

Result<ui::Artwork> personArtwork(const Project& project, const FigureArguments& arguments)
{
    const StudyArguments& aim = arguments.study;
    if (aim.methods.size() > 1 || aim.targets.size() > 1) {
        return fail("the figures front and plan show one method and one target");
    }
    auto scenario = prepare(project);
    if (!scenario) {
        return failAt(arguments.projects.front(), scenario.error());
    }
    const auto chosen = choosePerson(project, *scenario, arguments);
    ICR_TRY(chosen);
    const auto person = std::make_shared<const ui::PersonCase>(
        ui::PersonCase{std::make_shared<const Project>(project),
                       std::make_shared<const Scenario>(*std::move(scenario)), chosen->values,
                       QObject::tr("Person %1").arg(chosen->row + 1), chosen->row});
    const Method method = aim.methods.empty() ? project.method : aim.methods.front();
    const double target = aim.targets.empty() ? project.target : aim.targets.front();
    const ui::Question question{person, method, target,
                                aim.targets.empty() ? project.aim : std::nullopt};
    const auto run = searchFor(question);
    if (!run) {
        return failAt(
            fmt::format("{}: row {}",
                        arguments.people.empty() ? arguments.projects.front() : arguments.people,
                        chosen->row + 1),
            run.error());
    }

    if (arguments.kind == FigureKind::Front && !arguments.cautious && !project.cautious) {
        std::ranges::for_each(run->recourse()->warnings, warn);
        return ui::artworkOf(ui::frontFigure(*person, method, ui::targetOf(question, *run), *run));
    }
    const auto shown = planFor(question, *run, arguments);
    ICR_TRY(shown);
    if (arguments.kind == FigureKind::Front) {
        return ui::artworkOf(ui::frontFigure(*shown, *run));
    }
    return Sceptic()
        .doubt(project, person->context(), ui::doubtedPlanOf(*shown), {arguments.common.threads})
        .map([&](const PlanDoubts& doubts) {
            return ui::planArtwork(ui::withWeakestPoint(*shown, doubts));
        });
}

} // namespace icr::cli
