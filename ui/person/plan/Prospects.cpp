#include "ui/person/plan/Prospects.h"

#include "core/lesson/Readings.h"
#include "core/model/LinkedValues.h"
#include "core/project/document/OtherModels.h"
#include "ui/person/plan/Crowds.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/FittedLabel.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>

namespace icr::ui {
namespace {

QString rivalInWords(const ShownPlan& shown)
{
    const PersonCase& person = *shown.person;
    const Recommendation& advice = *shown.contrast;
    const bool isUsual = contrastTo(shown.method) == Method::Ce;
    if (advice.plan.action.empty()) {
        return !isUsual ? Prospects::tr("Advice that aims at the real outcome asks for no change.")
               : advice.status == Status::Already
                   ? Prospects::tr(
                         "The usual advice only aims at acceptance, and so asks for nothing.")
                   : Prospects::tr("The usual advice finds no way to acceptance.");
    }
    if (advice.plan.action == shown.plan().action) {
        return Prospects::tr("For this person, both kinds of advice agree.");
    }
    const Action steps = stepsOf(person.model(), advice.plan.action);
    const QString action = steps.size() <= 2 ? stepsInWords(person, advice.plan.action)
                                             : Prospects::tr("%1, and %2 more steps")
                                                   .arg(stepInWords(person, steps.front()))
                                                   .arg(steps.size() - 1);
    if (!isUsual) {
        return Prospects::tr("To really improve: %1.").arg(action);
    }
    const auto isCause = [&](const Change& step) {
        return person.model().role(step.node) == CausalRole::Cause;
    };
    const QString why =
        advice.status == Status::Unreachable
            ? Prospects::tr("Even that does not get past the classifier.")
        : advice.plan.acceptance.value < 0.5
            ? Prospects::tr("The classifier would mostly still reject.")
        : std::ranges::none_of(steps, isCause)
            ? Prospects::tr("That fools the classifier, and leaves the causes as they are.")
        : !std::ranges::all_of(steps, isCause)
            ? Prospects::tr("Part of that only fools the classifier.")
            : Prospects::tr(
                  "It stops as soon as the classifier is content, whatever the real chance.");
    return Prospects::tr("The usual advice is to %1. %2").arg(action, why);
}

} // namespace

Prospects::Prospects(PersonSession& session)
    : m_session(session), m_crowds(new CrowdsView(session.services().theme)),
      m_remark(new FittedLabel(session.services().theme, {.pixels = 11, .muted = true})),
      m_rival(new FittedLabel(session.services().theme, {13, 2})), m_job(session.services().jobs)
{
    setObjectName("summary");
    m_crowds->setObjectName("crowds");
    m_crowds->setMinimumHeight(80);
    m_remark->setObjectName("interval");
    m_remark->setContentsMargins(0, 0, 0, 3);
    m_remark->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    m_remark->setToolTip(tip(tr("The interval covers the luck of the sample and the choice of "
                                "form, but not a wrong graph.")));
    m_rival->setObjectName("usualAdvice");
    m_rival->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    QWidget* figures =
        vboxWidget({makeRow(m_improvement, "improvement", 16, 2), hbox({Stretch{1}, {m_remark, 2}}),
                    makeRow(m_acceptance, "acceptance", 14, 1), makeRow(m_cost, "cost", 14, 1)},
                   {.margins = noMargins, .spacing = 1});
    figures->setObjectName("gauges");
    figures->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    vbox(this, {{m_crowds, 1}, figures, m_rival}, {.margins = {10, 6, 8, 0}, .spacing = 2});

    connect(&session, &PersonSession::planChanged, this, &Prospects::askTruth);
    connect(&session, &PersonSession::planChanged, this, &Prospects::refresh);
    connect(&session, &PersonSession::stateChanged, this, &Prospects::refresh);
    connect(&session.services().theme, &Theme::changed, this, &Prospects::refresh);
}

QWidget* Prospects::makeRow(Row& row, const QString& name, double pixels, int lines)
{
    QWidget* whole = hboxWidget({}, {.margins = noMargins, .spacing = 0});
    whole->setObjectName(name);
    for (std::size_t at = 0; at < row.size(); ++at) {
        row[at] = new FittedLabel(
            m_session.services().theme,
            at == 0 ? FittedLabel::Type{13, lines}
                    : FittedLabel::Type{pixels, 1, at == 2 ? QFont::Bold : QFont::Normal});
        row[at]->setContentsMargins(at == 0 ? 0 : 4, 0, 4, 0);
        row[at]->setObjectName(name + QString::number(at));
        row[at]->setAlignment(Qt::AlignVCenter | (at == 0 ? Qt::AlignLeft : Qt::AlignHCenter));
        static_cast<QBoxLayout*>(whole->layout())->addWidget(row[at], at == 0 ? 3 : 2);
    }
    return whole;
}

void Prospects::setComparing(bool comparing)
{
    m_isComparing = comparing;
    refresh();
}

void Prospects::setTruth(std::shared_ptr<const Project> truth)
{
    m_truth = std::move(truth);
    m_trueChance.reset();
    askTruth();
    refresh();
}

void Prospects::askTruth()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    if (!m_truth || !shown) {
        return m_job.abandon();
    }
    const PersonCase& person = *shown->person;
    m_job.start(
        tr("Working out the true chance"),
        [readings = Readings{.shown = PlanOnShow{person.project, person.scenario, person.values,
                                                 shown->method, shown->target, shown->appraisal},
                             .original = m_truth}](JobControl&) {
            return valueOf({Quantity::Original}, readings);
        },
        [this](const Result<double>& chance) {
            m_trueChance = chance ? std::optional(*chance) : std::nullopt;
            refresh();
        });
}

QString Prospects::remarkOn(const ShownPlan& shown) const
{
    QStringList parts;
    if (shown.source == PlanSource::Pending) {
        return {};
    }
    if (shown.intervals) {
        const auto [low, high] = shown.intervals->improvement;
        parts << (high - low > 0.5 ? tr("the table says little: %1 to %2")
                                   : tr("probably %1 to %2"))
                     .arg(inHundred(low), inHundred(high));
    } else if (hasPosterior(*shown.person->project, shown.person->model())) {
        parts << (m_session.isRefitting() ? tr("working out the interval…")
                                          : tr("no interval; Run tries again"));
    }
    if (isForSubpopulation(shown.method)) {
        parts << (aimsAtImprovement(shown.method) ? tr("%1 in the subgroup")
                                                  : tr("%1 accepted in the subgroup"))
                     .arg(inHundred(shown.plan().confidence.value));
    }
    return parts.join("; ");
}

void Prospects::showColumn(std::size_t column, const Plan* plan)
{
    for (const auto& [row, estimate] :
         {std::pair(&m_improvement, &Plan::improvement), {&m_acceptance, &Plan::acceptance}}) {
        (*row)[column]->say(
            plan != nullptr ? (m_session.services().theme.presenting() ? "%1%" : tr("%1 in 100"))
                                  .arg(inHundred((plan->*estimate).value))
                            : QString());
        (*row)[column]->setToolTip(plan != nullptr ? tip(tr("%1. Sampling error: %2")
                                                             .arg(percent((plan->*estimate).value),
                                                                  errorInWords(plan->*estimate)))
                                                   : QString());
    }
    m_cost[column]->say(plan != nullptr ? number(plan->cost, 3) : QString());
}

void Prospects::refresh()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    setVisible(shown.has_value());
    if (!shown) {
        return;
    }
    setEnabled(!m_session.isStale());
    std::vector<Crowd> crowds = crowdsOf(*shown);
    const Plan idle{.improvement = {*crowds[0].chance}, .acceptance = {crowds[0].accepted}};
    const bool compares = m_isComparing && !m_truth && shown->contrast;
    std::optional<Plan> third = compares ? std::optional(shown->contrast->plan) : std::nullopt;
    crowds.push_back({m_truth                            ? tr("In truth")
                      : !m_isComparing                   ? QString()
                      : aimsAtImprovement(shown->method) ? tr("Usual advice")
                                                         : tr("Really improving")});
    if (compares) {
        crowds.back() = {crowds.back().caption, third->improvement.value, third->acceptance.value,
                         shown->contrastAcceptedAndWell};
    } else if (m_truth && m_trueChance) {
        third = shown->plan();
        third->improvement = {*m_trueChance};
        crowds.back() = {crowds.back().caption, m_trueChance, third->acceptance.value,
                         *m_trueChance * third->acceptance.value};
    }
    m_crowds->setCrowds(std::move(crowds));
    showColumn(1, &idle);
    showColumn(2, shown->source == PlanSource::Pending ? nullptr : &shown->plan());
    showColumn(3, third ? &*third : nullptr);

    m_improvement[0]->say(tr("Improvement: %1").arg(shown->person->words().goal()));
    m_improvement[0]->setToolTip(
        tip(tr("γ: the chance that this person's real outcome is favourable.")));
    m_acceptance[0]->say(tr("Acceptance"));
    m_acceptance[0]->setToolTip(tip(tr("η: the chance that the classifier accepts this person.")));
    m_cost[0]->say(tr("Cost"));
    m_cost[0]->setToolTip(
        tip(tr("The size or effort of each change times its variable's difficulty, added up.")));
    m_cost[2]->setToolTip(tip(costInWords(*shown)));
    m_remark->setVisible(hasPosterior(*shown->person->project, shown->person->model()) ||
                         isForSubpopulation(shown->method));
    m_remark->say(remarkOn(*shown));
    m_rival->say(compares ? rivalInWords(*shown) : QString());
    m_rival->setToolTip(compares ? tip(longName(contrastTo(shown->method)) + '\n' +
                                       actionInWords(*shown->person, third->action))
                                 : QString());
}

} // namespace icr::ui
