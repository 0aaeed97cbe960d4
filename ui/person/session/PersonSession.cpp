#include "ui/person/session/PersonSession.h"

#include "core/advice/FirstPerson.h"
#include "core/model/Abduction.h"
#include "ui/widgets/Words.h"

namespace icr::ui {
namespace {

NotedPerson personInRow(std::size_t row)
{
    return {PersonSession::tr("Person %1").arg(row + 1).toStdString(), row};
}

/// Null if there is none.
const Person* listedInRow(const Scenario& scenario, std::optional<std::size_t> row)
{
    return row ? scenario.inRow(*row) : nullptr;
}

} // namespace

PersonSession::PersonSession(const Services& services)
    : m_services(services), m_safeguards(services.jobs), m_search(services.jobs),
      m_appraisal(services.jobs)
{
    connect(&services.document, &Document::replaced, this, &PersonSession::forget);
    connect(&services.document, &Document::changed, this, &PersonSession::followEdit);
    connect(&services.document, &Document::scenarioChanged, this, &PersonSession::catchUp);
    connect(&m_safeguards, &SafeguardKeeper::changed, this, [this] {
        appraiseWanted();
        emit runsChanged();
    });
    connect(&services.navigator, &Navigator::personArrived, this,
            [this](const PersonRequest& request) {
                aimAt(request.method, request.target);
                request.row ? chooseRow(*request.row)
                            : choose(request.values, request.name, Worth::Choice);
            });
}

Question PersonSession::question(std::optional<Method> other) const
{
    return questionOf(m_person, m_services.document.project(),
                      m_safeguards.isWorking() ? nullptr : m_safeguards.safeguards(), other);
}

void PersonSession::aimAt(std::optional<Method> method, std::optional<double> target)
{
    m_services.document.edit(tr("change the method and target"), [&](Project& project) {
        project.method = method.value_or(project.method);
        project.target = target.value_or(project.target);
        project.aim = target ? std::nullopt : project.aim;
    });
}

void PersonSession::forget()
{
    m_appraisal.abandon();
    m_safeguards.forget();
    m_nextChoice.reset();
    m_left.reset();
    m_person.reset();
    m_runs = {};
    m_shown.reset();
    m_planProblem.reset();
    markStale();
    emit personChanged();
    emit runsChanged();
    emit planChanged();
}

void PersonSession::followEdit(Invalidation invalid)
{
    if (invalid.model) {
        m_sensitivity = std::make_shared<SensitivityAnalysis>();
    }
    // A front ends where success is all but sure, unless its search aimed higher.
    const bool beyondFront =
        invalid.aim && !aim() && target() > std::max(allButSure, m_searchedTarget);
    if (invalid.scenario() || invalid.search || beyondFront) {
        markStale();
        catchUp();
    } else if (invalid.words) {
        // Every view takes its words from the person's project.
        m_nextChoice = m_stale ? m_nextChoice : m_choice;
        markStale();
        catchUp();
    } else if (invalid.aim || invalid.criterion) {
        if (!m_stale) {
            m_safeguards.follow(m_services.document.snapshot(), m_person->scenario);
        }
        showRecommendation();
        emit runsChanged();
    }
}

void PersonSession::markStale()
{
    m_search.abandon();
    m_proofWork = defaultProofWork;
    m_stale = true;
    emit stateChanged();
}

bool PersonSession::isSettled() const
{
    return m_stale ? m_services.document.problem().has_value()
                   : !isSearching() && !isRefitting() && !m_appraisal.isRunning();
}

void PersonSession::watch()
{
    ++m_watchers;
    catchUp();
}

void PersonSession::catchUp()
{
    if (m_watchers > 0 && m_stale) {
        search();
    }
}

void PersonSession::remember(std::optional<NotedPerson> person, Worth worth)
{
    if (const auto& last = m_services.document.notebook().person; person != last) {
        if (last && !last->row && last->name == typedName().toStdString()) {
            m_left = last;
        } else if (person == m_left) {
            m_left.reset();
        }
        m_services.document.note(worth,
                                 [&](Notebook& notebook) { notebook.person = std::move(person); });
    }
    markStale();
    catchUp();
}

void PersonSession::chooseRow(std::size_t row)
{
    remember(personInRow(row), Worth::Choice);
}

void PersonSession::chooseAnyone()
{
    remember(std::nullopt, Worth::Nothing);
}

void PersonSession::choose(const Values& values, const QString& name, Worth worth)
{
    remember(
        NotedPerson{name.toStdString(), {}, noteFeatures(m_services.document.project(), values)},
        worth);
}

void PersonSession::stepThroughRejected(int direction)
{
    if (!m_person) {
        return;
    }
    const std::vector<Person>& people = m_person->scenario->heldOut;
    const std::optional<NotedPerson>& noted = m_services.document.notebook().person;
    auto at = static_cast<std::size_t>(
        std::ranges::lower_bound(people, noted ? noted->row.value_or(0) : 0, {}, &Person::row) -
        people.begin());
    for (std::size_t steps = 0; steps < people.size(); ++steps) {
        at = (at + (direction > 0 ? 1 : people.size() - 1)) % people.size();
        if (m_person->scenario->rejects(people[at]) && people[at].row != m_person->row) {
            return chooseRow(people[at].row);
        }
    }
}

std::shared_ptr<const PersonCase> PersonSession::findPerson() const
{
    PersonCase found{m_services.document.snapshot(), m_services.document.scenario()};
    const std::optional<NotedPerson>& noted = m_services.document.notebook().person;
    if (noted && !noted->row) {
        if (auto values = recallValues(*noted, *found.project)) {
            found.values = *std::move(values);
            found.name = qt(noted->name);
            return std::make_shared<const PersonCase>(std::move(found));
        }
    }
    const Person* same = listedInRow(*found.scenario, noted ? noted->row : std::nullopt);
    const Person& person =
        same != nullptr ? *same : firstOfInterest(*found.scenario, found.project->target);
    found.values = person.values;
    found.row = person.row;
    found.name = qt(personInRow(person.row).name);
    return std::make_shared<const PersonCase>(std::move(found));
}

void PersonSession::search()
{
    if (!m_services.document.scenario()) {
        emit stateChanged();
        return;
    }
    const auto before = std::exchange(m_person, findPerson());
    // Someone who was typed in is kept, even while the project has a variable that they lack.
    if (const auto& noted = m_services.document.notebook().person;
        !noted || (noted->row && noted->row != m_person->row)) {
        m_services.document.note(Worth::Nothing, [this](Notebook& notebook) {
            notebook.person = personInRow(*m_person->row);
        });
    }
    m_stale = false;
    m_searchedTarget = aim() ? 0 : target();
    const bool isSame = before && before->scenario == m_person->scenario &&
                        isSamePerson(before->values, m_person->values);
    if (!m_withheld || !isSame) {
        m_choice = std::exchange(m_nextChoice, std::nullopt);
    }
    m_appraisal.abandon();
    m_runs = {};
    m_safeguards.follow(m_person->project, m_person->scenario);
    m_search.start(
        tr("Searching for %1").arg(m_person->name),
        [this, person = m_person,
         proofWork = m_proofWork](JobControl& control) -> Result<MethodRuns> {
            RecourseOptions options = requestOf(*person->project, person->model()).search;
            options.proofWork = proofWork;
            options.accepted = acceptanceWanted(*person->project);
            return runAllMethods(person->context(), person->values, options, control.stop(),
                                 [&](const MethodRuns& runs, double share) {
                                     control.setProgress(share);
                                     control.post([this, runs] { takeRuns(runs); });
                                 });
        },
        [this](Result<MethodRuns> runs) {
            if (!runs) {
                m_runs[method()].result =
                    std::make_shared<const Result<Recourse>>(fail(runs.error()));
            }
            takeRuns(runs.value_or(m_runs));
            emit stateChanged();
        });
    emit personChanged();
    emit stateChanged();
}

void PersonSession::keepProving()
{
    m_proofWork *= 8;
    search();
}

void PersonSession::takeRuns(MethodRuns runs)
{
    const auto isNew = [&](Method own) { return runs[own].result != m_runs[own].result; };
    const bool news =
        isNew(method()) || isNew(contrastTo(method())) || !m_shown || m_shown->person != m_person;
    m_runs = std::move(runs);
    if (news) {
        appraiseWanted();
    }
    emit runsChanged();
}

void PersonSession::open(const Plan& plan)
{
    m_choice = {plan.action, PlanSource::Opened, plan.confidence};
    appraiseWanted();
}

void PersonSession::open(const ShownPlan& other)
{
    m_nextChoice = other.isRecommended()
                       ? std::nullopt
                       : std::optional(ChosenAction{other.plan().action, PlanSource::Opened});
    choose(other.person->values, other.person->name, Worth::Nothing);
}

void PersonSession::open(const PinnedPlan& pin)
{
    aimAt(pin.method, pin.target);
    const Project& project = m_services.document.project();
    const Values values = recallValues(pin.person, project).value();
    m_nextChoice = {recallAction(pin, project).value(), PlanSource::Opened};
    const Person* same = listedInRow(*m_services.document.scenario(), pin.person.row);
    if (same != nullptr && noteFeatures(project, same->values) == noteFeatures(project, values)) {
        return chooseRow(same->row);
    }
    const QString name = qt(pin.person.name);
    choose(values, pin.person.row ? tr("%1, as pinned").arg(name) : name, Worth::Choice);
}

void PersonSession::tryChange(Change change)
{
    if (m_person && m_shown && m_shown->person == m_person) {
        tryAction(withChange(m_choice ? m_choice->action : m_shown->plan().action, change,
                             m_person->values, m_person->context()));
    }
}

void PersonSession::tryAction(Action action)
{
    m_choice = {std::move(action), PlanSource::WhatIf};
    appraiseWanted();
}

std::function<Result<PlanDoubts>(const FitControl&)> PersonSession::doubting() const
{
    // Rival graphs and tiers may have changed since the person was chosen.
    return [sensitivity = m_sensitivity, project = m_services.document.snapshot(),
            person = m_shown->person, plan = doubtedPlanOf(*m_shown)](const FitControl& control) {
        return sensitivity->doubt(*project, person->context(), plan, control);
    };
}

void PersonSession::withholdAdvice(bool withheld)
{
    if (std::exchange(m_withheld, withheld) != withheld && !m_stale) {
        showRecommendation();
    }
}

void PersonSession::showRecommendation()
{
    if (!m_withheld) {
        m_choice.reset();
    }
    appraiseWanted();
}

void PersonSession::appraiseWanted()
{
    // One at a time and never dropped, so that a drag shows results however fast it moves.
    m_appraiseAgain = m_appraisal.isRunning();
    if (!m_person || m_appraiseAgain) {
        return;
    }
    const PlanRequest request{question(),
                              m_withheld ? m_choice.value_or(ChosenAction()) : m_choice,
                              {.result = run().result},
                              m_safeguards.safeguards()};
    m_appraisal.start(
        tr("Working out the plan"),
        [request, other = question(contrastTo(method())),
         run = MethodRun{.result = m_runs[contrastTo(method())].result}](JobControl& control) {
            auto shown = workOutPlan(request, control.stop());
            if (shown && canAdvise(other, run)) {
                if (const auto own = recommend(other, run, control.stop())) {
                    shown->contrast = *own;
                    shown->contrastAcceptedAndWell = acceptedAndWell(*shown->person, own->plan);
                }
            }
            return shown;
        },
        [this](Result<ShownPlan> shown) {
            m_planProblem = shown ? std::nullopt : std::optional(shown.error());
            if (shown) {
                m_shown = *std::move(shown);
            } else if (m_shown && m_shown->person != m_person) {
                m_shown.reset();
            }
            if (m_appraiseAgain) {
                appraiseWanted();
            }
            emit planChanged();
        });
}

} // namespace icr::ui
