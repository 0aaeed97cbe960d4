#include "ui/person/plan/PlanNotices.h"

#include "core/project/document/Variables.h"
#include "ui/person/plan/BindingConstraintWords.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Words.h"

namespace icr::ui {
namespace {

QString boundInWords(const ShownPlan& shown)
{
    const Plan& plan = shown.plan();
    if (!actsOnCausesOnly(shown.person->model(), plan.action)) {
        return PlanNotices::tr(
            "The acceptance bound does not hold here: it needs an action on causes only.");
    }
    return PlanNotices::
        tr("The bound promises %1 acceptance, but only by an ideal predictor that knows the causal "
           "model. It promises nothing about the fitted classifier, which accepts with %2.")
            .arg(percent(acceptanceBound(plan.confidence.value, shown.person->context().threshold)),
                 percent(plan.acceptance.value));
}

} // namespace

PlanNotices::PlanNotices(PersonSession& session, QWidget& page)
    : NoticeStrip(session.services().theme, page), m_session(session),
      m_job(session.services().jobs)
{
    connect(&session, &PersonSession::planChanged, this, &PlanNotices::refresh);
    connect(&session, &PersonSession::stateChanged, this, &PlanNotices::refresh);
    refresh();
}

void PlanNotices::setBoundShown(bool shown)
{
    if (std::exchange(m_boundShown, shown) != shown) {
        refresh();
    }
}

void PlanNotices::refresh()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    const std::optional<Notice> failure = problem();
    if (!shown) {
        return present({failure.value_or(Notice())}, {});
    }
    present(
        {failure ? *failure : judgePlan(*shown), doubtsAbout(*shown), caveatsAbout(*shown)},
        shown->person->project->table
            ? tr("%1 They hold only if the graph is right.").arg(qt(shown->person->scenario->basis))
            : tr("These chances hold if the world follows the project's equations."));
}

Notice PlanNotices::caveatsAbout(const ShownPlan& shown) const
{
    QStringList caveats;
    if (m_boundShown && aimsAtImprovement(shown.method)) {
        caveats << boundInWords(shown);
    }
    // Many come only of many strange values.
    caveats << shown.caveats().mid(0, 3);
    if (aimsAtImprovement(shown.method) && shown.isRecommended() && !shown.plan().action.empty() &&
        shown.plan().acceptance.value < 0.5) {
        caveats << tr("This plan aims at the real outcome, and the classifier would probably still "
                      "reject this person.");
    }
    if (const Person* listed = shown.person->listed(); listed != nullptr && listed->trainedOn) {
        caveats << tr("The classifier was trained on this person, so it may judge them better than "
                      "someone new.");
    }
    return {Tone::Info, caveats.value(0), caveats.mid(1).join(' ')};
}

Notice PlanNotices::doubtsAbout(const ShownPlan& shown) const
{
    const std::vector<Diagnostic> doubts = shown.doubts();
    if (doubts.empty()) {
        return {};
    }
    Notice notice{Tone::Warning, doubtsInBrief(doubts)};
    for (const Diagnostic& doubt : doubts) {
        notice.detail += "\n• " + shown.person->words().say(doubt);
    }
    const auto checked = std::ranges::find_if(doubts, [](const Diagnostic& doubt) {
        return topicOfDoubt(doubt.code) != DoubtTopic::Gain;
    });
    if (checked != doubts.end()) {
        std::optional<VariableId> variable;
        if (topicOfDoubt(checked->code) == DoubtTopic::Equation) {
            variable = findVariable(*shown.person->project, checked->variables.front())->id;
        }
        notice.offer = {"seeChecks", tr("See the checks"),
                        [&navigator = m_session.services().navigator, variable] {
                            emit navigator.checksRequested(variable);
                            emit navigator.pageRequested(Page::Data);
                        }};
    }
    return notice;
}

std::optional<Notice> PlanNotices::problem() const
{
    const Services& services = m_session.services();
    const auto goTo = [&services](Page page) {
        return [&services, page] { emit services.navigator.pageRequested(page); };
    };
    const Vocabulary words(services.document.project());
    if (services.document.project().variables.empty()) {
        return Notice{Tone::Info,
                      tr("There is no model yet. Draw one, or open a project."),
                      {},
                      {{"openProject", tr("Open a project"), goTo(Page::Start)}}};
    }
    if (const auto& problem = services.document.problem()) {
        return Notice{Tone::Danger,
                      tr("The project cannot be run. %1").arg(sentence(*problem)),
                      {},
                      {{"goToModel", tr("Go to the model"), goTo(Page::Model)}}};
    }
    if (const auto& result = m_session.run().result; result && !*result && !m_session.isStale()) {
        return Notice{Tone::Danger,
                      tr("The search was refused. %1").arg(words.say(result->error()))};
    }
    if (m_session.planProblem()) {
        return Notice{Tone::Danger, words.say(*m_session.planProblem())};
    }
    return std::nullopt;
}

Notice PlanNotices::judgePlan(const ShownPlan& shown)
{
    const Plan& plan = shown.plan();
    const PersonCase& person = *shown.person;
    const bool rejected = shown.appraisal.score < person.context().threshold;
    const bool finished =
        shown.isRecommended() && !m_session.run().wasCancelled() && !shown.missesOnlyAcceptance();
    if (finished && shown.status == Status::Unreachable && !shown.hasBudget()) {
        return explainUnreachable(shown);
    }
    m_job.abandon();
    m_asked = {};
    if (finished && shown.status == Status::Unreachable) {
        return {Tone::Warning, tr("A budget of %1 buys no change that helps this person.")
                                   .arg(number(shown.question.aim->value, 3))};
    }
    if (finished && shown.status == Status::Already) {
        const bool wronged = rejected && shown.appraisal.favourable >= person.context().threshold;
        const QString remark = wronged ? tr("The rejection looks wrong.")
                               : rejected
                                   ? tr("The target is lower than the classifier's threshold.")
                                   : QString();
        return {Tone::Good, tr("This person already meets the target. %1").arg(remark).trimmed()};
    }
    if (shown.gamesClassifier() && actsOnCausesOnly(person.model(), plan.action)) {
        return {Tone::Info, tr("This plan moves real causes, but too little: it gets the person "
                               "accepted while taking less than a tenth off their risk.")};
    }
    if (shown.gamesClassifier()) {
        return {Tone::Warning, tr("This plan games the classifier: it gets the person accepted, "
                                  "but their real chance hardly moves.")};
    }
    return {};
}

Notice PlanNotices::explainUnreachable(const ShownPlan& shown)
{
    const double reached = shown.furthest.value_or(shown.plan()).assured();
    if (shown.question != m_asked) {
        m_asked = shown.question;
        m_bindings = tr("Looking for the rule that is in the way…");
        m_job.start(
            tr("Looking for the rule that is in the way"),
            [question = shown.question, reached](JobControl& control) -> Result<QString> {
                const PersonCase& person = *question.person;
                const auto criterion = question.criterion();
                ICR_TRY(criterion);
                const auto found = findBindingConstraints(
                    person.context(), person.values, question.request().search, *criterion, reached,
                    control.stop(), unchangeableVariables(*person.project));
                return control.stopped() ? QString() : bindingConstraintsInWords(person, found);
            },
            [this](const Result<QString>& words) {
                m_bindings = words.value_or(QString());
                refresh();
            });
    }
    const QString aim = percent(aimOf(shown.method, shown.target, shown.person->context()));
    const QString verdict =
        (shown.proof.kind == Proof::Kind::Complete ? tr("%1 is out of reach")
                                                   : tr("No plan was found that reaches %1"))
            .arg(shown.question.cautious ? tr("%1 at the interval's lower end").arg(aim)
                 : shown.question.robust ? tr("%1 under every graph").arg(aim)
                                         : aim);
    if (shown.furthest) {
        return {Tone::Warning,
                tr("%1: the most demanding plan found gets to %2. This one costs only %3 as much.")
                    .arg(verdict, percent(reached),
                         percent(shown.plan().cost / shown.furthest->cost, 0)),
                m_bindings,
                {{"showFurthest", tr("Show the most demanding"),
                  [this, plan = *shown.furthest] { m_session.open(plan); }}}};
    }
    return {Tone::Warning, tr("%1: the best plan found gets to %2.").arg(verdict, percent(reached)),
            m_bindings};
}

} // namespace icr::ui
