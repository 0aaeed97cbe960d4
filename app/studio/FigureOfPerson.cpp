#include "app/studio/FigureOfPerson.h"

#include "app/flags/Console.h"
#include "app/flags/PeopleChoice.h"
#include "core/base/DiagnosticWords.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/sensitivity/SensitivityAnalysis.h"
#include "ui/charts/FigureArtwork.h"
#include "ui/person/applicants/Letter.h"
#include "ui/person/plan/PlanDocument.h"
#include "ui/person/search/PersonFigures.h"
#include "ui/person/session/PlanWork.h"

namespace icr::cli {
namespace {

Result<Person> choosePerson(const Project& project, const Scenario& scenario,
                            const FigureArguments& arguments)
{
    const auto chosen = choosePeople(project, scenario, peopleOf(arguments));
    ICR_TRY(chosen);
    if (chosen->people.empty()) {
        return fail("{}",
                    chosen->warnings.empty() ? "there is nobody to show" : chosen->warnings.back());
    }
    std::ranges::for_each(chosen->warnings, warn);
    return chosen->people.front();
}

struct Advised {
    MethodRun run;
    ui::ShownPlan plan;
};

Result<Advised> adviseAsInWindow(const std::shared_ptr<const ui::PersonCase>& person,
                                 const FigureArguments& arguments)
{
    const auto safeguards = std::make_shared<const Safeguards>(makeSafeguards(
        *person->project, *person->scenario, arguments.study.refits, {arguments.common.threads}));
    const ui::Question question = ui::questionOf(person, *person->project, safeguards);
    RecourseOptions options = question.request().search;
    options.wholeFront = true;
    MethodRun run;
    const auto keepLast = [&run](SearchProgress progress) {
        run.history = {std::make_shared<const SearchProgress>(std::move(progress))};
    };
    run.result = std::make_shared<const Result<Recourse>>(
        findRecourse(person->context(), person->values, options, {{}, keepLast}));
    ICR_TRY(*run.result);
    return ui::workOutPlan({question, {}, run, safeguards}, {}).map([&](ui::ShownPlan plan) {
        return Advised{run, std::move(plan)};
    });
}

Result<Advised> adviseChosen(const Project& project, const FigureArguments& arguments)
{
    ICR_TRY(checkOneGoal(arguments.advice, "a figure of one person"));
    ICR_TRY(checkCaution(arguments.advice, {project.method}));
    auto scenario = atPlace(arguments.projects.front(), prepare(project));
    ICR_TRY(scenario);
    const auto chosen = choosePerson(project, *scenario, arguments);
    ICR_TRY(chosen);
    auto advised =
        adviseAsInWindow(std::make_shared<const ui::PersonCase>(ui::PersonCase{
                             std::make_shared<const Project>(project),
                             std::make_shared<const Scenario>(*std::move(scenario)), chosen->values,
                             QObject::tr("Person %1").arg(chosen->row + 1), chosen->row}),
                         arguments);
    if (!advised) {
        return failAt(
            fmt::format("{}: row {}",
                        arguments.people.empty() ? arguments.projects.front() : arguments.people,
                        chosen->row + 1),
            advised.error());
    }
    for (const Diagnostic& diagnostic : advised->plan.diagnostics) {
        warn(describe(diagnostic));
    }
    return advised;
}

} // namespace

Result<ui::Artwork> frontOfPerson(const Project& project, const FigureArguments& arguments)
{
    return adviseChosen(project, arguments).map([](const Advised& advised) {
        return ui::artworkOf(ui::frontFigure(advised.plan, advised.run));
    });
}

Result<ui::Artwork> planOfPerson(const Project& project, const FigureArguments& arguments)
{
    const auto advised = adviseChosen(project, arguments);
    ICR_TRY(advised);
    const ui::ShownPlan& shown = advised->plan;
    return SensitivityAnalysis()
        .doubt(project, shown.person->context(), ui::doubtedPlanOf(shown),
               {arguments.common.threads})
        .map([&](const PlanDoubts& doubts) {
            return ui::planArtwork(ui::withWeakestPoint(shown, doubts));
        });
}

Result<void> lettersToPeople(const Project& project, const FigureArguments& arguments)
{
    const std::filesystem::path path = pathOfText(arguments.common.output);
    if (path.has_extension() && foldName(textOfPath(path.extension())) != ".pdf") {
        return fail("{}: letters go into a .pdf file, or into a folder whose name has no suffix",
                    arguments.common.output);
    }
    ICR_TRY(checkOneGoal(arguments.advice, "a letter"));
    ICR_TRY(checkCaution(arguments.advice, {project.method}));
    auto scenario =
        atPlace(arguments.projects.front(), prepare(project, {}, arguments.common.threads));
    ICR_TRY(scenario);
    auto chosen = choosePeople(project, *scenario, peopleOf(arguments));
    ICR_TRY(chosen);
    std::ranges::for_each(chosen->warnings, warn);
    PeopleFile file = chosen->file ? *chosen->file : PeopleFile();
    file.people = std::move(chosen->people);
    file.people.resize(std::min(file.people.size(), arguments.limit.value_or(maxRows)));
    const ui::Applicants applicants(std::make_shared<const Project>(project),
                                    std::make_shared<const Scenario>(*std::move(scenario)),
                                    std::make_shared<const PeopleFile>(std::move(file)),
                                    {arguments.common.threads}, arguments.study.refits);
    const std::vector<Person>& people = applicants.file().people;
    LetterWords words = project.letter;
    for (const auto part : {&LetterWords::sender, &LetterWords::opening, &LetterWords::closing}) {
        words.*part = (arguments.letter.*part).empty() ? words.*part : arguments.letter.*part;
    }
    const auto count = [&] {
        ProgressLine progress("letters", people.size());
        return ui::writeLetters(
            {people.size(),
             [&](std::size_t at, const std::stop_token& stop) {
                 return applicants.advise(people[at].row, stop);
             },
             words, path, !path.has_extension()},
            {arguments.common.threads, {}, [&](std::size_t, std::size_t) { progress.advance(); }});
    }();
    ICR_TRY(count);
    std::ranges::for_each(count->skipped, warn);
    note(fmt::format("Letters written: {}. Rows without one: {}.", count->written,
                     count->skipped.size() + applicants.file().skipped.size()));
    return {};
}

} // namespace icr::cli
