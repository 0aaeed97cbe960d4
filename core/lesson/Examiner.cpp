#include "core/lesson/Examiner.h"

#include "core/advice/Advise.h"
#include "core/advice/FirstPerson.h"
#include "core/io/project/ProjectFile.h"
#include "core/lesson/Marking.h"
#include "core/lesson/Staging.h"
#include "core/project/document/Invalidation.h"
#include "core/project/document/OtherModels.h"
#include "core/project/document/Variables.h"
#include "core/recourse/confidence/BrokenRules.h"
#include "core/study/Study.h"

namespace icr {
namespace {

Result<Values> attemptedPerson(const Attempt& attempt, const Scenario& scenario)
{
    if (!attempt.row) {
        return personOf(scenario.context.model, attempt.person);
    }
    const Person* person = scenario.inRow(*attempt.row);
    return person != nullptr ? Result<Values>(person->values)
                             : fail("the project has nobody in row {}", *attempt.row + 1);
}

Result<Action> attemptedAction(const std::vector<NamedValue>& plan, const PlanOnShow& shown)
{
    const auto changes = changesOf(shown.context().model, plan);
    ICR_TRY(changes);
    Action action;
    for (const Change& change : *changes) {
        ICR_TRY(shown.context().model.checkValue(change.node, change.value));
        action = withChange(std::move(action), change, shown.person);
    }
    return action;
}

/// Searches as the window does, and appraises this action or else the advice.
Result<void> workOut(const std::optional<Action>& chosen, Readings& readings)
{
    PlanOnShow& shown = *readings.shown;
    const Context& context = shown.context();
    const AdviceRequest request = requestOf(*shown.project, context.model);
    readings.runs = runAllMethods(context, shown.person, request.search, readings.stop,
                                  [](const MethodRuns&, double) {});
    const MethodRun& run = readings.runs[shown.method];
    if (!run.history.empty()) {
        readings.generation = *run.history.back();
    }
    Project withIntervals = *shown.project;
    withIntervals.cautious = hasPosterior(withIntervals, context.model);
    const auto safeguards =
        safeguardsOfCriterion(withIntervals, *shown.scenario, {Threads::One, readings.stop});
    ICR_TRY(safeguards);
    Action action = chosen.value_or(Action());
    std::optional<Estimate> confidence;
    if (!chosen) {
        const auto advice = advise(shown.person, context, *safeguards, request,
                                   {.stop = readings.stop, .earlier = run.recourse()});
        ICR_TRY(advice);
        action = advice->plans.front().recommendation.plan.action;
        confidence = advice->plans.front().recommendation.plan.confidence;
    }
    const auto appraisal = appraise(context, shown.person, action, shown.method, confidence);
    ICR_TRY(appraisal);
    shown.appraisal = *appraisal;
    return trustIn({&appraisal->plan, 1}, shown.method, shown.person, context, *safeguards)
        .map([&](const std::vector<PlanTrust>& trust) {
            shown.intervals = trust.front().intervals;
        });
}

} // namespace

std::string attemptedProject(const Project& shown, const Project& staged)
{
    Invalidation invalid = invalidatedBy(staged, shown);
    invalid.presentation = invalid.words = false;
    if (invalid == Invalidation()) {
        return {};
    }
    Project bare = shown;
    bare.table = bare.source = nullptr;
    bare.steps.clear();
    return serializeProject(bare);
}

std::string_view inWords(Aspect aspect)
{
    constexpr std::array words{"the plan",
                               "the target",
                               "the method",
                               "the criterion",
                               "the search's settings",
                               "what the classifier reads",
                               "the classifier",
                               "the rules",
                               "the model",
                               "the person"};
    return words[static_cast<std::size_t>(aspect)];
}

Result<Examiner> Examiner::of(std::shared_ptr<const Lesson> lesson,
                              std::shared_ptr<const StudyReport> study, const std::stop_token& stop)
{
    const Scene& scene = lesson->steps.back().scene;
    auto staged = stageScene(scene, nullptr, stop);
    ICR_TRY(staged);
    const auto readsStudy = [](const Requirement& wanted) {
        const auto isOfStudy = [](const std::optional<Requirement::Limit>& limit) {
            const auto* figure = limit ? std::get_if<LiveFigure>(&*limit) : nullptr;
            return figure != nullptr && figure->quantity >= Quantity::Improved &&
                   figure->quantity <= Quantity::Promised;
        };
        return isOfStudy(wanted.figure) || isOfStudy(wanted.min) || isOfStudy(wanted.max);
    };
    if (!study && scene.study && std::ranges::any_of(lesson->exercise.requirements, readsStudy)) {
        auto results = runStudy({staged->project},
                                {.methods = scene.study->methods,
                                 .individuals = scene.study->individuals,
                                 .runs = scene.study->runs,
                                 .rounds = scene.study->rounds},
                                Threads::All, stop);
        ICR_TRY(results);
        study = std::make_shared<const StudyReport>(*std::move(results));
    }
    Examiner examiner;
    examiner.m_lesson = std::move(lesson);
    examiner.m_staged = *std::move(staged);
    examiner.m_study = std::move(study);
    return examiner;
}

bool Examiner::allows(Aspect aspect) const
{
    const auto& changes = m_lesson->exercise.changes;
    return !changes || changes->contains(aspect) ||
           (aspect == Aspect::Inputs && changes->contains(Aspect::Classifier));
}

Result<Project> Examiner::projectOf(const Attempt& attempt) const
{
    const Project& staged = m_staged.project;
    if (attempt.project.empty()) {
        return staged;
    }
    auto loaded = parseProject(attempt.project);
    ICR_TRY(loaded);
    Project& project = loaded->project;
    project.table = staged.table;
    project.source = staged.source;
    project.steps = staged.steps;
    // A student's own plan owes nothing to how advice is asked for, but a check's limit may.
    if (m_lesson->asksForPlan()) {
        project.method = allows(Aspect::Method) ? project.method : staged.method;
        project.target = allows(Aspect::Target) ? project.target : staged.target;
        project.aim = allows(Aspect::Target) ? project.aim : staged.aim;
    }
    return std::move(project);
}

std::optional<Aspect> Examiner::fixedButChanged(const Project& project) const
{
    const Project& staged = m_staged.project;
    const Invalidation invalid = invalidatedBy(staged, project);
    ClassifierSettings sameInputs = project.classifier;
    sameInputs.causesOnly = staged.classifier.causesOnly;
    sameInputs.ignored = staged.classifier.ignored;
    const std::array changes{
        std::pair(Aspect::Model, invalid.model),
        std::pair(Aspect::Classifier, sameInputs != staged.classifier),
        std::pair(Aspect::Inputs, sameInputs != project.classifier),
        std::pair(Aspect::Rules, invalid.rules),
        std::pair(Aspect::Search, invalid.search),
        std::pair(Aspect::Caution, invalid.criterion),
        std::pair(Aspect::Method, project.method != staged.method),
        std::pair(Aspect::Target, project.target != staged.target || project.aim != staged.aim)};
    for (const auto& [aspect, differs] : changes) {
        if (differs && !allows(aspect)) {
            return aspect;
        }
    }
    const auto isUnlocked = [&](const std::string& name) {
        const ProjectVariable* variable = findVariable(project, name);
        return variable != nullptr && variable->rule.change != Permission::Locked;
    };
    return std::ranges::any_of(m_lesson->steps.back().scene.locked, isUnlocked)
               ? std::optional(Aspect::Rules)
               : std::nullopt;
}

bool Examiner::isOtherPerson(const Values& person, const Project& project,
                             const Scenario& scenario) const
{
    const std::optional<std::size_t>& row = m_lesson->steps.back().scene.row;
    // Who comes first depends on the classifier.
    if (!row && !m_staged.person && invalidatedBy(m_staged.project, project).classifier) {
        return false;
    }
    const Person* listed =
        row ? scenario.inRow(*row) : &firstOfInterest(scenario, m_staged.project.target);
    const Values& wanted = m_staged.person     ? *m_staged.person
                           : listed != nullptr ? listed->values
                                               : person;
    return wanted.size() != person.size() ||
           std::ranges::any_of(scenario.context.model.features(), [&](NodeId node) {
               return !isSameNumber(person[node], wanted[node]);
           });
}

Result<Verdict> Examiner::mark(const Attempt& attempt, const std::stop_token& stop) const
{
    const auto project = projectOf(attempt);
    ICR_TRY(project);
    if (const auto changed = fixedButChanged(*project)) {
        return Verdict{changed};
    }
    auto scenario = prepare(*project, stop);
    ICR_TRY(scenario);
    const auto person = attemptedPerson(attempt, *scenario);
    ICR_TRY(person);
    if (!allows(Aspect::Person) && isOtherPerson(*person, *project, *scenario)) {
        return Verdict{Aspect::Person};
    }
    Verdict verdict{
        .readings = {.shown = PlanOnShow{std::make_shared<const Project>(*project),
                                         std::make_shared<const Scenario>(*std::move(scenario)),
                                         *person, project->method, project->target},
                     .study = m_study,
                     .original = m_staged.original,
                     .stop = stop}};
    const PlanOnShow& shown = *verdict.readings.shown;
    const auto& given = m_lesson->steps.back().scene.whatIf;
    if (attempt.plan && !given && !allows(Aspect::Plan)) {
        return Verdict{Aspect::Plan};
    }
    std::optional<Action> action;
    if (const auto& plan = allows(Aspect::Plan) ? attempt.plan : given;
        plan || m_lesson->asksForPlan()) {
        ICR_TRY(attemptedAction(plan.value_or(std::vector<NamedValue>()), shown)
                    .map([&](const Action& own) { action = own; }));
    }
    const std::vector<Diagnostic> broken = action && m_lesson->asksForPlan()
                                               ? brokenRules(shown.context(), shown.person, *action)
                                               : std::vector<Diagnostic>();
    if (!broken.empty()) {
        verdict.brokenRule = broken.front();
        return verdict;
    }
    ICR_TRY(workOut(action, verdict.readings));
    const auto unmet = firstUnmet(m_lesson->exercise, verdict.readings, attempt.answer);
    ICR_TRY(unmet);
    if (*unmet != nullptr) {
        verdict.unmet = static_cast<std::size_t>(*unmet - m_lesson->exercise.requirements.data());
    }
    return stop.stop_requested() ? failAsCancelled() : Result<Verdict>(std::move(verdict));
}

} // namespace icr
