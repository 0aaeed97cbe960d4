#include "ui/person/plan/PlanSummary.h"

#include "core/model/LinkedValues.h"
#include "core/project/document/OtherModels.h"
#include "ui/person/plan/Crowds.h"
#include "ui/person/plan/Gauge.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/FittedLabel.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QPushButton>

namespace icr::ui {
namespace {

FittedLabel* fitted(const PersonSession& session, const char* name, FittedLabel::Type type)
{
    auto* result = new FittedLabel(session.services().theme, type);
    result->setObjectName(name);
    return result;
}

QString stepList(const ShownPlan& shown)
{
    constexpr qsizetype mostLines = 5;
    QStringList lines;
    for (const Change& step : stepsOf(shown.person->model(), shown.plan().action)) {
        lines
            << QString("%1.  %2").arg(lines.size() + 1).arg(capitalized(stepInWords(shown, step)));
    }
    if (lines.size() > mostLines) {
        lines = lines.first(mostLines - 1)
                << PlanSummary::tr("… and %1 more steps, which the cards show")
                       .arg(lines.size() - mostLines + 1);
    }
    return lines.isEmpty() ? noStepsInWords(shown) : lines.join('\n');
}

QString rivalInWords(const PersonCase& person, Method method, const Recommendation& advice)
{
    if (advice.plan.action.empty()) {
        return method != Method::Ce ? PlanSummary::tr("ICR advises no change.")
               : advice.status == Status::Already
                   ? PlanSummary::tr(
                         "The usual advice only aims at acceptance, and so asks for nothing.")
                   : PlanSummary::tr("The usual advice finds no way to acceptance.");
    }
    const Action steps = stepsOf(person.model(), advice.plan.action);
    const QString action = steps.size() <= 2 ? stepsInWords(person, advice.plan.action)
                                             : PlanSummary::tr("%1, and %2 more steps")
                                                   .arg(stepInWords(person, steps.front()))
                                                   .arg(steps.size() - 1);
    if (advice.status == Status::Unreachable && advice.plan.assured() < advice.target) {
        return (method == Method::Ce
                    ? PlanSummary::tr("The usual advice finds no way past the classifier. It comes "
                                      "nearest with: %1.")
                    : PlanSummary::tr(
                          "ICR finds no plan that reaches the target. Its best value is: %1."))
            .arg(action);
    }
    return (method == Method::Ce
                ? PlanSummary::tr("The usual advice only aims to please the classifier: %1. "
                                  "Acceptance is then %2.")
                : PlanSummary::tr("ICR aims at the real outcome: %1. Acceptance is then %2."))
        .arg(action, percent(advice.plan.acceptance.value, 0));
}

} // namespace

PlanSummary::PlanSummary(PersonSession& session)
    : m_session(session), m_decision(fitted(session, "decisionInWords", {16, 1, QFont::DemiBold})),
      m_facts(fitted(session, "personInWords", {.pixels = 12, .muted = true})),
      m_source(fitted(session, "planSource", {11, 1, QFont::DemiBold, true})),
      m_action(fitted(session, "actionInWords", {15, 3})),
      m_effect(fitted(session, "effectInWords", {13, 2, QFont::DemiBold})),
      m_interval(fitted(session, "interval", {.pixels = 12, .muted = true})),
      m_crowdTitle(fitted(session, "crowdTitle", {11, 1, QFont::DemiBold, true})),
      m_rival(fitted(session, "usualAdvice", {12, 3})),
      m_crowds(new CrowdsView(session.services().theme)),
      m_back(new QPushButton(tr("Back to the recommendation"))),
      m_prove(new QPushButton(tr("Keep proving"))),
      m_improvement(new Gauge(session.services().theme, tr("Improvement"))),
      m_acceptance(new Gauge(session.services().theme, tr("Acceptance"))),
      m_cost(label({}, TextStyle::Heading)), m_cautious(new QCheckBox(tr("Cautious"))),
      m_accepted(new QCheckBox(tr("Accepted too")))
{
    setProperty("style", "card");
    setObjectName("summary");
    QBoxLayout* row = hbox({{makePlanPart(), 11}, {makeCrowdPart(), 9}});
    row->setSpacing(22);
    vbox(this, {m_decision, m_facts, Spacing{6}, {row, 1}},
         {.margins = {14, 9, 12, 7}, .spacing = 2});

    connect(&session, &PersonSession::planChanged, this, &PlanSummary::refresh);
    connect(&session, &PersonSession::stateChanged, this, &PlanSummary::refresh);
    refresh();
}

QLayout* PlanSummary::makePlanPart()
{
    m_action->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_effect->setAlignment(Qt::AlignLeft | Qt::AlignBottom);
    m_source->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_interval->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_back->setObjectName("backToRecommendation");
    m_back->setProperty("style", "link");
    m_prove->setObjectName("keepProving");
    m_prove->setProperty("style", "link");
    m_prove->setToolTip(tip(tr("The proof ran out of work. Give it eight times as much.")));
    connect(m_prove, &QPushButton::clicked, &m_session, &PersonSession::keepProving);
    m_interval->setToolTip(
        tip(tr("The range of what other equations give that fit the table about as well. It covers "
               "the luck of the sample and the choice of form, but not a wrong graph.")));
    m_cautious->setObjectName("cautious");
    m_cautious->setToolTip(tip(tr("For ICR: ask that the interval's lower end reach the target")));
    connect(m_back, &QPushButton::clicked, &m_session, &PersonSession::showRecommendation);
    connect(m_cautious, &QCheckBox::clicked, this, [this](bool on) {
        m_session.services().document.set(tr("switch caution"), &Project::cautious, on);
    });

    m_accepted->setObjectName("acceptedToo");
    connect(m_accepted, &QCheckBox::clicked, this, [this](bool on) {
        m_session.services().document.set(tr("switch acceptance"), &Project::accepted,
                                          on ? usualAcceptance : 0);
    });
    QBoxLayout* head = hbox({{m_source, 1}, m_back, m_prove, m_accepted});
    head->addStrut(20);
    QBoxLayout* interval = hbox({{m_interval, 1}, m_cautious});
    interval->addStrut(20);
    QBoxLayout* column = vbox({head, {m_action, 1}, m_effect, interval, makeGauges()});
    column->setSpacing(2);
    return column;
}

QWidget* PlanSummary::makeGauges()
{
    m_improvement->setObjectName("improvement");
    m_acceptance->setObjectName("acceptance");
    m_cost->setObjectName("cost");
    m_cost->setAccessibleName(tr("Cost"));
    m_cost->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* cost = new QWidget;
    cost->setToolTip(
        tip(tr("The size or effort of each change times its variable's difficulty, added up.")));
    hbox(cost, {label(tr("Cost"), TextStyle::Muted), {m_cost, 1}},
         {.margins = noMargins, .spacing = 5});
    cost->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* figures = new QWidget;
    figures->setObjectName("gauges");
    figures->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hbox(figures, {{m_improvement, 19}, {m_acceptance, 17}, {cost, 10}},
         {.margins = noMargins, .spacing = 12});
    return figures;
}

QLayout* PlanSummary::makeCrowdPart()
{
    m_crowds->setObjectName("crowds");
    m_crowds->setToolTip(tip(
        tr("Each figure stands for one of 100 people with the same features. Green ones have the "
           "favourable outcome, and the stronger green is what acting adds.")));
    m_rival->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_crowdTitle->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    QBoxLayout* head = hbox({m_crowdTitle});
    head->addStrut(18);
    QBoxLayout* column = vbox({head, {m_crowds, 1}, m_rival});
    column->setSpacing(2);
    return column;
}

void PlanSummary::setExercise(bool exercise)
{
    m_isExercise = exercise;
    refresh();
}

void PlanSummary::fillTab(bool fills)
{
    restyle(*this, "style", fills ? "" : "card");
    m_action->setPixels(fills ? 19 : 15);
    m_effect->setPixels(fills ? 15 : 13);
    m_rival->setPixels(fills ? 14 : 12);
}

void PlanSummary::refreshInterval()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    const bool estimated = shown && hasPosterior(*shown->person->project, shown->person->model());
    m_cautious->setVisible(estimated);
    m_cautious->setChecked(m_session.services().document.project().cautious);
    m_cautious->setEnabled(aimsAtImprovement(m_session.method()));
    const std::optional<double> wanted = acceptanceWanted(m_session.services().document.project());
    m_accepted->setChecked(wanted.has_value());
    // It is offered where it would change something.
    m_accepted->setVisible(
        !m_isExercise && shown && aimsAtImprovement(shown->method) &&
        (wanted || (shown->isRecommended() && shown->plan().acceptance.value < usualAcceptance)));
    m_accepted->setToolTip(
        tip(tr("Ask that the classifier also accept this person, with a chance of %1")
                .arg(percent(wanted.value_or(usualAcceptance), 0))));
    if (!estimated) {
        m_interval->say({});
    } else if (shown->intervals) {
        const auto [low, high] = shown->intervals->improvement;
        const QString text = high - low > 0.5
                                 ? tr("The table says little: %1 to %2 (%3 interval).")
                                 : tr("The true chance may be %1 to %2 (%3 interval).");
        m_interval->say(text.arg(percent(low, 0), percent(high, 0), percent(intervalLevel, 0)));
    } else {
        m_interval->say(m_session.isRefitting() ? tr("Working out the interval…")
                                                : tr("No interval. Run tries again."));
    }
}

void PlanSummary::refreshCrowds()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    if (!shown) {
        m_rival->say({});
        return m_crowds->setCrowds({});
    }
    std::vector<Crowd> crowds{
        {tr("as they are"), shown->appraisal.favourable},
        {tr("with this plan"), shown->source == PlanSource::Pending
                                   ? std::nullopt
                                   : std::optional(shown->plan().improvement.value)}};
    const Method rival = contrastTo(shown->method);
    const auto advice = m_isExercise ? std::nullopt : shown->contrast;
    if (!m_isExercise) {
        crowds.push_back({rival == Method::Ce ? tr("usual advice") : tr("ICR's advice"),
                          advice ? std::optional(advice->plan.improvement.value) : std::nullopt});
    }
    m_crowds->setCrowds(std::move(crowds));
    m_rival->say(advice ? rivalInWords(*shown->person, rival, *advice) : QString());
    m_rival->setToolTip(
        advice ? tip(longName(rival) + '\n' + actionInWords(*shown->person, advice->plan.action))
               : QString());
}

QString PlanSummary::sourceInWords(const ShownPlan& shown) const
{
    const QString method =
        shown.question.isExpected()
            ? longName(shown.method)
            : QString("%1 (%2)").arg(shortName(shown.method), criterionInWords(shown.question));
    if (m_session.isStale()) {
        return tr("Out of date: the project has changed");
    }
    if (shown.isRecommended() && m_session.run().wasCancelled()) {
        return tr("%1 · the best found before you cancelled").arg(method);
    }
    switch (shown.source) {
    case PlanSource::Pending:
        return m_session.isSearching() || m_session.isRefitting()
                   ? tr("%1 · searching").arg(method)
                   : tr("%1 · no result").arg(method);
    case PlanSource::Recommended:
        return shown.hasBudget() ? tr("%1 · within the budget").arg(method)
               : shown.furthest  ? tr("%1 · the best value, short of the target").arg(method)
               : shown.missesOnlyAcceptance()
                   ? tr("%1 · improves, but may not be accepted").arg(method)
               : shown.status == Status::Unreachable ? tr("%1 · the closest found").arg(method)
               : shown.status == Status::Already
                   ? tr("%1 recommends").arg(method)
                   : tr("%1 recommends · %2")
                         .arg(method,
                              shown.proof.kind == Proof::Kind::None && m_session.isSearching()
                                  ? tr("proving…")
                                  : proofInWords(shown));
    case PlanSource::Opened:
        return tr("A plan that you opened");
    case PlanSource::WhatIf:
        break;
    }
    return tr("Your what-if");
}

void PlanSummary::refresh()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    m_back->setVisible(!m_isExercise && shown && !shown->isRecommended() &&
                       shown->source != PlanSource::Pending);
    m_prove->setVisible(shown && shown->proof.outOfWork && !m_session.isSearching() &&
                        !m_session.isStale());
    refreshInterval();
    refreshCrowds();
    if (!shown) {
        for (FittedLabel* words : {m_decision, m_facts, m_source, m_effect, m_crowdTitle}) {
            words->say({});
        }
        m_action->say(tr("No plan yet."));
        m_cost->setText("–");
        m_improvement->setReading({});
        m_acceptance->setReading({});
        return;
    }
    const PersonCase& person = *shown->person;
    const auto [score, needed, rejected] = scoreInWords(*shown);
    const bool needless = shown->isRecommended() && shown->status == Status::Already;
    m_decision->say((rejected ? tr("%1 · rejected: scored %2 for %3, and %4 is needed")
                              : tr("%1 · accepted: scored %2 for %3, and %4 is needed"))
                        .arg(person.name, score, person.words().goal(), needed));
    m_decision->setToolTip(
        tip(tr("The score is the classifier's estimate from all features. The chances below come "
               "from the causal model, so they may differ from it.")));
    m_facts->say(personInWords(person));
    m_source->say(sourceInWords(*shown));
    m_source->setToolTip(tip(explanation(shown->method)));
    m_action->say(shown->source == PlanSource::Pending ? tr("No plan yet.")
                  : needless                           ? tr("No change is needed.")
                                                       : stepList(*shown));
    m_effect->say(effectInWords(*shown));
    m_crowdTitle->say(tr("100 people like this: %1").arg(person.words().goal()));
    m_cost->setText(number(shown->plan().cost, 3));
    m_cost->setToolTip(tip(costInWords(*shown)));
    refreshGauges(*shown);
}

void PlanSummary::refreshGauges(const ShownPlan& shown)
{
    const Plan& plan = shown.plan();
    const auto targetIf = [&](bool aimed) {
        return aimed && !shown.hasBudget() ? std::optional(shown.target) : std::nullopt;
    };
    const bool improving = aimsAtImprovement(shown.method);
    const Ink improvement = shown.gamesClassifier() ? Ink::Danger : Ink::Good;
    m_improvement->setReading({{plan.improvement.value, targetIf(improving),
                                m_session.isStale() ? Ink::Muted : improvement}});
    m_acceptance->setReading(
        {{plan.acceptance.value, targetIf(!improving && shown.method != Method::Ce),
          m_session.isStale() ? Ink::Muted : Ink::Accent}});
    m_improvement->setToolTip(
        tip(tr("γ: the chance that this person's real outcome is favourable after the action. "
               "A notch marks the target.\nSampling error: %1")
                .arg(errorInWords(plan.improvement))));
    m_acceptance->setToolTip(
        tip(tr("η: the chance that the classifier accepts this person after the action. "
               "A notch marks the target.\nSampling error: %1")
                .arg(errorInWords(plan.acceptance))));
}

} // namespace icr::ui
