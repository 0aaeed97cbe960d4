#include "app/studio/FigureOfPerson.h"

#include "app/flags/Console.h"
#include "app/flags/PeopleChoice.h"
#include "core/trust/Cautious.h"
#include "ui/charts/FigureArtwork.h"
#include "ui/person/plan/PlanExport.h"
#include "ui/person/search/PersonFigures.h"
#include "ui/person/session/PlanWork.h"

namespace icr::cli {
namespace {

Result<Person> choosePerson(const Scenario& scenario, const FigureArguments& arguments)
{
    const auto chosen = choosePeople(scenario, {arguments.people, arguments.row});
    ICR_TRY(chosen);
    if (chosen->people.empty()) {
        return fail("{}",
                    chosen->warnings.empty() ? "there is nobody to show" : chosen->warnings.back());
    }
    std::ranges::for_each(chosen->warnings, warn);
    return chosen->people.front();
}

Result<ui::MethodRun> searchFor(const ui::Question& question)
{
    RecourseOptions options = question.options();
    options.wholeFront = true;
    ui::MethodRun run;
    run.result = std::make_shared<const Result<Recourse>>(findRecourse(
        question.person->context(), question.person->values, options, {},
        [&run](SearchProgress progress) {
            run.history = {std::make_shared<const SearchProgress>(std::move(progress))};
        }));
    ICR_TRY(*run.result);
    std::ranges::for_each(run.recourse()->warnings, warn);
    return run;
}

Result<ui::ShownPlan> planFor(const ui::Question& question, const ui::MethodRun& run,
                              const FigureArguments& arguments)
{
    const ui::PersonCase& person = *question.person;
    ui::PlanRequest request{question, {}, run, arguments.cautious || person.project->cautious};
    if (arguments.cautious) {
        ICR_TRY(checkCautious(question.method));
    }
    if (arguments.cautious || canRefit(*person.project, person.model())) {
        auto refits = refitModel(*person.project, person.context(), {arguments.common.threads});
        if (refits) {
            request.tools.refits = std::make_shared<const ModelRefits>(*std::move(refits));
        } else if (request.cautious) {
            return failAt(arguments.cautious ? "--cautious" : "the project is set to be cautious",
                          refits.error());
        } else {
            warn("there are no intervals: " + refits.error().message);
        }
    }
    if (person.project->table) {
        request.tools.support = std::make_shared<const Support>(*person.scenario);
    }
    return ui::workOutPlan(request, {});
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
    const auto chosen = choosePerson(*scenario, arguments);
    ICR_TRY(chosen);
    const auto person = std::make_shared<const ui::PersonCase>(
        ui::PersonCase{std::make_shared<const Project>(project),
                       std::make_shared<const Scenario>(*std::move(scenario)), chosen->values,
                       QObject::tr("Row %1").arg(chosen->row + 1), chosen->row});
    const Method method = aim.methods.empty() ? project.method : aim.methods.front();
    const double target = aim.targets.empty() ? project.target : aim.targets.front();
    const auto run = searchFor({person, method, target});
    if (!run) {
        return failAt(
            fmt::format("{}: row {}",
                        arguments.people.empty() ? arguments.projects.front() : arguments.people,
                        chosen->row + 1),
            run.error());
    }
    ui::Figure front = ui::frontFigure(*person, method, target, *run);
    if (arguments.kind == FigureKind::Front && !arguments.cautious && !project.cautious) {
        return ui::artworkOf(std::move(front));
    }
    const auto shown = planFor({person, method, target}, *run, arguments);
    ICR_TRY(shown);
    front = ui::frontFigure(*shown, *run);
    return arguments.kind == FigureKind::Front ? ui::artworkOf(std::move(front))
                                               : ui::planArtwork(*shown, front);
}

} // namespace icr::cli
