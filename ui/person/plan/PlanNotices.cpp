#include "ui/person/plan/PlanNotices.h"

#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>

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

PlanNotices::PlanNotices(PersonSession& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_verdict(new Banner), m_doubts(new Banner),
      m_caveat(new Banner), m_job(session.services().jobs)
{
    m_verdict->setObjectName("verdict");
    m_doubts->setObjectName("doubts");
    m_caveat->setObjectName("caveat");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(m_verdict);
    column->addWidget(m_doubts);
    column->addWidget(m_caveat);
    connect(&session, &PersonSession::planChanged, this, &PlanNotices::refresh);
    connect(&session, &PersonSession::stateChanged, this, &PlanNotices::refresh);
    refresh();
}

void PlanNotices::setBoundShown(bool shown)
{
    m_boundShown = shown;
    refresh();
}

void PlanNotices::refresh()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    if (!reportProblem()) {
        shown ? judgePlan(*shown) : m_verdict->clear();
    }
    QStringList caveats;
    if (shown && m_boundShown && aimsAtImprovement(shown->method)) {
        caveats << boundInWords(*shown);
    }
    if (const Person* listed = shown ? shown->person->listed() : nullptr;
        listed != nullptr && listed->trainedOn) {
        caveats << tr("The classifier was trained on this person, so it may judge them better than "
                      "someone new.");
    }
    if (shown) {
        // The last is about this very plan, and many come only of many strange values.
        caveats << (shown->warnings.size() > 3 ? shown->warnings.first(2) << shown->warnings.last()
                                               : shown->warnings);
    }
    m_caveat->say(Tone::Info, caveats.join(' '));
    showDoubts();
    setVisible(!m_verdict->text().isEmpty() || !m_doubts->text().isEmpty() || !caveats.isEmpty());
}

void PlanNotices::showDoubts()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    if (!shown || shown->doubts.empty()) {
        return m_doubts->clear();
    }
    QStringList lines{doubtsInBrief(shown->doubts)};
    for (const Doubt& doubt : m_doubtsOpen ? std::span(shown->doubts) : std::span<const Doubt>()) {
        lines << "•  " + qt(doubt.text);
    }
    m_doubts->say(Tone::Warning, lines.join('\n'));
    const auto checked = std::ranges::find_if(
        shown->doubts, [](const Doubt& doubt) { return doubt.kind != Doubt::Kind::UnsureGain; });
    if (m_doubtsOpen && checked != shown->doubts.end()) {
        const auto variable = checked->node
                                  ? std::optional(shown->person->variable(*checked->node).id)
                                  : std::nullopt;
        m_doubts->offer(tr("See the checks"),
                        [&navigator = m_session.services().navigator, variable] {
                            emit navigator.checksRequested(variable);
                            emit navigator.pageRequested(Page::Data);
                        });
    }
    m_doubts
        ->offer(m_doubtsOpen ? tr("Less") : tr("Why?"),
                [this] {
                    m_doubtsOpen = !m_doubtsOpen;
                    showDoubts();
                })
        ->setObjectName("whyDoubts");
}

bool PlanNotices::reportProblem()
{
    const Services& services = m_session.services();
    const auto& result = m_session.run().result;
    if (services.document.project().variables.empty()) {
        m_verdict->say(Tone::Info, tr("There is no model yet. Draw one, or open a project."));
        m_verdict->offer(tr("Open a project"),
                         [&services] { emit services.navigator.pageRequested(Page::Start); });
    } else if (const auto& problem = services.document.problem()) {
        m_verdict->say(Tone::Danger, tr("The project cannot be run. %1").arg(sentence(*problem)));
    } else if (result && !*result && !m_session.isStale()) {
        m_verdict->say(Tone::Danger,
                       tr("The search was refused. %1").arg(sentence(result->error())));
        return true;
    } else if (m_session.planProblem()) {
        m_verdict->say(Tone::Danger, sentence(*m_session.planProblem()));
        return true;
    } else {
        return false;
    }
    m_verdict->offer(tr("Go to the model"),
                     [&services] { emit services.navigator.pageRequested(Page::Model); });
    return true;
}

void PlanNotices::judgePlan(const ShownPlan& shown)
{
    const Plan& plan = shown.plan();
    const bool rejected = shown.appraisal.score < shown.person->context().threshold;
    const bool finished = shown.isRecommended() && !m_session.run().wasCancelled();
    if (finished && shown.status == Status::Unreachable && !shown.hasBudget()) {
        return explainUnreachable(shown);
    }
    m_job.abandon();
    m_asked = {};
    if (finished && shown.status == Status::Unreachable) {
        m_verdict->say(Tone::Warning, tr("A budget of %1 buys no change that helps this person.")
                                          .arg(number(shown.question.aim->value, 3)));
    } else if (finished && shown.status == Status::Already) {
        const bool wronged =
            rejected && shown.appraisal.favourable >= shown.person->context().threshold;
        const QString remark = wronged ? tr("The rejection looks wrong.")
                               : rejected
                                   ? tr("The target is lower than the classifier's threshold.")
                                   : QString();
        m_verdict->say(Tone::Good, tr("No change is needed: this person already meets the target, "
                                      "with a %1 chance of a favourable outcome. %2")
                                       .arg(percent(shown.appraisal.favourable), remark)
                                       .trimmed());
    } else if (gamesClassifier(shown.person->model(), plan, shown.target)) {
        m_verdict->say(
            Tone::Warning,
            tr("This action games the classifier: acceptance is %1, but the chance of "
               "real improvement is only %2.")
                    .arg(percent(plan.acceptance.value), percent(plan.improvement.value)) +
                (actsOnCausesOnly(shown.person->model(), plan.action)
                     ? tr(" It moves causes, but too little.")
                     : QString()));
    } else {
        m_verdict->clear();
    }
}

void PlanNotices::explainUnreachable(const ShownPlan& shown)
{
    const double reached = shown.refits ? shown.cautiousFront.back().confidence
                                        : shown.furthest.value_or(shown.plan()).confidence.value;
    if (const Question question{shown.person, shown.method, shown.target};
        question != m_asked || shown.refits != m_askedUnder) {
        m_asked = question;
        m_askedUnder = shown.refits;
        m_hindrances = tr("Looking for the rule that is in the way…");
        m_job.start(
            tr("Looking for the rule that is in the way"),
            [question, reached, refits = shown.refits](JobControl& control) -> Result<QString> {
                const PersonCase& person = *question.person;
                const RecourseOptions options{question.method, {question.target}};
                const auto found =
                    refits ? findCautiousHindrances(person.context(), *refits, person.values,
                                                    options, reached, control.stop())
                           : findHindrances(person.context(), person.values, options, reached,
                                            control.stop());
                return control.stopped() ? QString() : hindrancesInWords(person, found);
            },
            [this](const Result<QString>& words) {
                m_hindrances = words.value_or(QString());
                refresh();
            });
    }
    const double aim = aimOf(shown.method, shown.target, shown.person->context());
    if (shown.furthest) {
        m_verdict->say(Tone::Warning, tr("%1 is out of reach: the best plan found gets to %2. This "
                                         "one gets to %3 at %4 of its cost. %5")
                                          .arg(percent(aim), percent(reached),
                                               percent(shown.plan().confidence.value),
                                               percent(shown.plan().cost / shown.furthest->cost, 0),
                                               m_hindrances));
        m_verdict
            ->offer(tr("Show the most extreme"),
                    [this, plan = *shown.furthest] { m_session.open(plan); })
            ->setObjectName("showFurthest");
        return;
    }
    const QString pattern =
        shown.refits ? tr("No cautious plan reaches %1: the highest lower end found is %2. %3")
                     : tr("%1 is out of reach: the best plan found gets to %2. %3");
    m_verdict->say(Tone::Warning, pattern.arg(percent(aim), percent(reached), m_hindrances));
}

} // namespace icr::ui
