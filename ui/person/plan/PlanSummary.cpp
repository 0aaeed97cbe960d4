#include "ui/person/plan/PlanSummary.h"

#include "ui/person/plan/Gauge.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QCheckBox>

namespace icr::ui {
namespace {

QString effectInWords(const ShownPlan& shown)
{
    const Plan& plan = shown.plan();
    const QString outcome = favourableInWords(shown.person->model());
    const QString before = percent(shown.appraisal.favourable);
    const QString after = percent(plan.improvement.value);
    QString text =
        plan.action.empty()
            ? PlanSummary::tr("As things are, the chance of %1 is %2.").arg(outcome, before)
        : before == after
            ? PlanSummary::tr("The chance of %1 stays at %2.").arg(outcome, before)
            : PlanSummary::tr("The chance of %1 goes from %2 to %3.").arg(outcome, before, after);
    if (isForSubpopulation(shown.method) && !plan.action.empty()) {
        text += ' ' + (aimsAtImprovement(shown.method)
                           ? PlanSummary::tr("In this person's subgroup, %1 would improve.")
                           : PlanSummary::tr("In this person's subgroup, %1 would be accepted."))
                          .arg(percent(plan.confidence.value));
    }
    return text;
}

} // namespace

PlanSummary::PlanSummary(PersonSession& session)
    : m_session(session), m_source(paragraph({}, TextStyle::Section)),
      m_action(paragraph({}, TextStyle::Lead)), m_effect(paragraph({}, TextStyle::Muted)),
      m_back(new QPushButton(tr("Back to the recommendation"))),
      m_improvement(new Gauge(session.services().theme, tr("Improvement γ"))),
      m_acceptance(new Gauge(session.services().theme, tr("Acceptance η"))),
      m_cost(label({}, TextStyle::Display)), m_interval(paragraph({}, TextStyle::Muted)),
      m_cautious(new QCheckBox(tr("Cautious"))), m_trust(makeTrustRow())
{
    setProperty("style", "card");
    m_action->setObjectName("actionInWords");
    m_action->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_improvement->setObjectName("improvement");
    m_acceptance->setObjectName("acceptance");
    m_cost->setObjectName("cost");
    m_back->setObjectName("backToRecommendation");
    m_back->setProperty("style", "link");
    m_cost->setAlignment(Qt::AlignCenter);
    m_cost->setMinimumWidth(76);
    m_cost->setToolTip(
        tip(tr("The size or effort of each change times its variable's difficulty, added up.")));
    connect(m_back, &QPushButton::clicked, &session, &PersonSession::showRecommendation);

    auto* head = new QHBoxLayout;
    head->addWidget(m_source, 1);
    head->addWidget(m_back);
    auto* words = new QVBoxLayout;
    words->setSpacing(3);
    words->addLayout(head);
    words->addWidget(m_action);
    words->addWidget(m_effect);
    words->addWidget(m_trust);
    words->addStretch();
    auto* cost = new QVBoxLayout;
    cost->setSpacing(1);
    cost->addStretch();
    cost->addWidget(m_cost);
    cost->addWidget(label(tr("Cost"), TextStyle::Muted), 0, Qt::AlignHCenter);
    cost->addSpacing(2);
    auto* figures = new QWidget;
    figures->setObjectName("gauges");
    auto* gauges = new QHBoxLayout(figures);
    gauges->setContentsMargins(0, 0, 0, 0);
    gauges->addWidget(m_improvement);
    gauges->addWidget(m_acceptance);
    gauges->addLayout(cost);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 10, 12, 6);
    row->addLayout(words, 1);
    row->addWidget(figures, 0, Qt::AlignVCenter);

    connect(&session, &PersonSession::planChanged, this, &PlanSummary::refresh);
    connect(&session, &PersonSession::stateChanged, this, &PlanSummary::refresh);
    refresh();
}

void PlanSummary::enlargeGauges(bool large)
{
    for (Gauge* gauge : {m_improvement, m_acceptance}) {
        gauge->setZoom(large ? 1.45 : 1);
    }
}

void PlanSummary::offerWayBack(bool offered)
{
    m_offersWayBack = offered;
    refresh();
}

QWidget* PlanSummary::makeTrustRow()
{
    m_interval->setObjectName("interval");
    m_interval->setToolTip(
        tip(tr("The range of what other equations give that fit the table about as well. It covers "
               "the luck of the sample and the choice of form, but not a wrong graph.")));
    m_cautious->setObjectName("cautious");
    m_cautious->setToolTip(tip(tr("For ICR: ask that the interval's lower end reach the target")));
    connect(m_cautious, &QCheckBox::clicked, this, [this](bool on) {
        m_session.services().document.edit(tr("switch caution"),
                                           [on](Project& project) { project.cautious = on; });
    });
    auto* both = new QWidget;
    auto* row = new QHBoxLayout(both);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(m_interval, 1);
    row->addWidget(m_cautious);
    return both;
}

void PlanSummary::refreshTrust()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    m_trust->setVisible(shown && canRefit(*shown->person->project, shown->person->model()));
    m_cautious->setChecked(m_session.services().document.project().cautious);
    m_cautious->setEnabled(aimsAtImprovement(m_session.method()));
    if (shown && shown->intervals) {
        const auto [low, high] = shown->intervals->improvement;
        const QString text = high - low > 0.5
                                 ? tr("The true chance may be %1 to %2 (%3 interval): the table "
                                      "says little about this plan.")
                                 : tr("The true chance may be %1 to %2 (%3 interval).");
        m_interval->setText(text.arg(percent(low), percent(high), percent(intervalLevel, 0)));
    } else {
        m_interval->setText(m_session.isRefitting() ? tr("Working out the interval…")
                                                    : tr("No interval. Run tries again."));
    }
}

QString PlanSummary::sourceInWords(const ShownPlan& shown) const
{
    const QString method = longName(shown.method);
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
    case PlanSource::Search:
        return shown.hasBudget() ? tr("%1 · the best within the budget").arg(method)
               : shown.status == Status::Unreachable ? tr("%1 · as close as it gets").arg(method)
                                                     : tr("%1 recommends").arg(method);
    case PlanSource::Front:
        return tr("%1 · picked from the front; Run refines it").arg(method);
    case PlanSource::BestValue:
        return tr("%1 · the best value, short of the target").arg(method);
    case PlanSource::Cautious:
        return tr("%1 · cautious").arg(method);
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
    m_back->setVisible(m_offersWayBack && shown && !shown->isRecommended() &&
                       shown->source != PlanSource::Pending);
    refreshTrust();
    if (!shown) {
        m_source->clear();
        m_action->setText(tr("No plan yet."));
        m_effect->clear();
        m_cost->setText("–");
        m_improvement->setReading({});
        m_acceptance->setReading({});
        return;
    }
    const Plan& plan = shown->plan();
    const bool needless = shown->isRecommended() && shown->status == Status::Already;
    m_source->setText(sourceInWords(*shown));
    m_source->setToolTip(tip(explanation(shown->method)));
    m_action->setText(shown->source == PlanSource::Pending ? tr("No plan yet.")
                      : needless                           ? tr("No change is needed.")
                                 : actionInWords(*shown->person, plan.action));
    m_effect->setText(effectInWords(*shown));
    m_cost->setText(number(plan.cost, 3));

    const auto targetIf = [&](bool aimed) {
        return aimed && !shown->hasBudget() ? std::optional(shown->target) : std::nullopt;
    };
    const bool improving = aimsAtImprovement(shown->method);
    const Ink improvement =
        gamesClassifier(shown->person->model(), plan, shown->target) ? Ink::Danger : Ink::Good;
    m_improvement->setReading({{plan.improvement.value, targetIf(improving),
                                m_session.isStale() ? Ink::Muted : improvement}});
    m_acceptance->setReading(
        {{plan.acceptance.value, targetIf(!improving && shown->method != Method::Ce),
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
