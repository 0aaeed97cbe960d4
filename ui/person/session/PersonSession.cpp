#include "ui/person/session/PersonSession.h"

#include "core/model/Abduction.h"

namespace icr::ui {
namespace {

/// Preferably someone who is rejected and does need to change.
const Person& firstOfInterest(const Scenario& scenario, double target)
{
    constexpr int mostTried = 50;
    const Person* first = nullptr;
    int tried = 0;
    for (const Person& person : scenario.heldOut) {
        if (!scenario.rejects(person)) {
            continue;
        }
        first = first == nullptr ? &person : first;
        const auto abduction = Abduction::of(scenario.context.model, person.values);
        if (abduction && abduction->chanceOf(Outcome::Favourable) < target) {
            return person;
        }
        if (++tried == mostTried) {
            break;
        }
    }
    return first == nullptr ? scenario.heldOut.front() : *first;
}

} // namespace

PersonSession::PersonSession(const Services& services)
    : m_services(services), m_trust(services.jobs), m_search(services.jobs),
      m_appraisal(services.jobs)
{
    connect(&services.document, &Document::replaced, this, &PersonSession::forget);
    connect(&services.document, &Document::changed, this, &PersonSession::followEdit);
    connect(&services.document, &Document::scenarioChanged, this, &PersonSession::catchUp);
    connect(&m_trust, &Trust::changed, this, &PersonSession::appraiseWanted);
    connect(&services.navigator, &Navigator::personArrived, this,
            [this](const PersonRequest& request) {
                m_services.document.edit(tr("change the method and target"), [&](Project& project) {
                    project.method = request.method.value_or(project.method);
                    project.target = request.target.value_or(project.target);
                });
                choose(request.values, request.name);
            });
}

void PersonSession::forget()
{
    m_appraisal.abandon();
    m_trust.forget();
    m_wantedRow.reset();
    m_outsider.reset();
    m_person.reset();
    m_runs = {};
    m_shown.reset();
    m_planProblem.reset();
    markStale();
    emit personChanged();
    emit runsChanged();
    emit planChanged();
}

void PersonSession::followEdit(Changes changes)
{
    // A front ends where success is all but sure, unless its search aimed higher.
    const bool beyondFront = changes.aim && target() > std::max(allButSure, m_searchedTarget);
    if (changes.scenario || changes.search || beyondFront) {
        markStale();
        catchUp();
    } else if (changes.aim) {
        showRecommendation();
        emit runsChanged();
    }
}

void PersonSession::markStale()
{
    m_search.abandon();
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

void PersonSession::chooseRow(std::size_t row)
{
    m_wantedRow = row;
    m_outsider.reset();
    markStale();
    catchUp();
}

void PersonSession::chooseAnyone()
{
    m_wantedRow.reset();
    m_outsider.reset();
    markStale();
    catchUp();
}

void PersonSession::choose(const Values& values, const QString& name)
{
    m_outsider = Outsider{.name = name};
    const std::vector<ProjectVariable>& variables = m_services.document.project().variables;
    for (std::size_t at = 0; at < std::min(variables.size(), values.size()); ++at) {
        m_outsider->values[variables[at].id] = values[nodeAt(at)];
    }
    markStale();
    catchUp();
}

void PersonSession::stepThroughRejected(int direction)
{
    if (!m_person) {
        return;
    }
    const std::vector<Person>& people = m_person->scenario->heldOut;
    auto at = static_cast<std::size_t>(
        std::ranges::lower_bound(people, m_wantedRow.value_or(0), {}, &Person::row) -
        people.begin());
    for (std::size_t steps = 0; steps < people.size(); ++steps) {
        at = (at + (direction > 0 ? 1 : people.size() - 1)) % people.size();
        if (m_person->scenario->rejects(people[at])) {
            return chooseRow(people[at].row);
        }
    }
}

std::shared_ptr<const PersonCase> PersonSession::findPerson() const
{
    PersonCase found{m_services.document.snapshot(), m_services.document.scenario()};
    if (m_outsider) {
        bool complete = true;
        for (const NodeId node : found.model().graph().nodes()) {
            const auto known = m_outsider->values.find(found.variable(node).id);
            complete = complete && known != m_outsider->values.end();
            found.values.append(complete ? known->second : 0);
        }
        if (complete) {
            found.name = m_outsider->name;
            return std::make_shared<const PersonCase>(std::move(found));
        }
    }
    const std::vector<Person>& people = found.scenario->heldOut;
    const auto same = std::ranges::lower_bound(people, m_wantedRow.value_or(0), {}, &Person::row);
    const Person& person = same != people.end() && same->row == m_wantedRow
                               ? *same
                               : firstOfInterest(*found.scenario, target());
    found.values = person.values;
    found.row = person.row;
    found.name = tr("Row %1").arg(person.row + 1);
    return std::make_shared<const PersonCase>(std::move(found));
}

void PersonSession::search()
{
    if (!m_services.document.scenario()) {
        emit stateChanged();
        return;
    }
    m_person = findPerson();
    if (m_person->row) {
        m_wantedRow = m_person->row;
    }
    m_stale = false;
    m_searchedTarget = target();
    m_choice.reset();
    m_appraisal.abandon();
    m_runs = {};
    m_trust.follow(*m_person);
    m_search.start(
        tr("Searching for %1").arg(m_person->name),
        [this, person = m_person](JobControl& control) -> Result<MethodRuns> {
            return runAllMethods(
                *person, recourseOptionsOf(*person->project), control,
                [&](const MethodRuns& runs) { control.post([this, runs] { takeRuns(runs); }); });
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

void PersonSession::takeRuns(MethodRuns runs)
{
    const bool news =
        runs[method()].result != run().result || !m_shown || m_shown->person != m_person;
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

void PersonSession::tryChange(Change change)
{
    if (m_person && m_shown && m_shown->person == m_person) {
        tryAction(withChange(m_choice ? m_choice->action : m_shown->plan().action, change,
                             m_person->values));
    }
}

void PersonSession::tryAction(Action action)
{
    m_choice = {std::move(action), PlanSource::WhatIf};
    appraiseWanted();
}

void PersonSession::showRecommendation()
{
    m_choice.reset();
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
                              m_choice,
                              {.result = run().result},
                              m_services.document.project().cautious,
                              m_trust.tools()};
    m_appraisal.start(
        tr("Working out the plan"),
        [request](JobControl& control) { return workOutPlan(request, control.stop()); },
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
