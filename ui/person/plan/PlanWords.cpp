#include "ui/person/plan/PlanWords.h"

#include "core/classifier/external/ExternalClassifier.h"
#include "core/model/LinkedValues.h"
#include "core/project/document/Variables.h"
#include "core/recourse/actions/EmpiricalCdf.h"
#include "ui/widgets/Words.h"

#include <QObject>

#include <cmath>

namespace icr::ui {

QString valueInWords(const PersonCase& person, NodeId node, double value)
{
    const Context& context = person.context();
    if (isGap(value) || !context.model.levels(node).empty()) {
        return person.words().level(node, value);
    }
    const double finest = std::min(context.step(node), context.summaries[node].scale() / 10) / 2;
    const double unit = std::pow(10.0, std::min(0.0, std::floor(std::log10(finest))));
    const double rounded = std::round(value / unit) * unit + 0.0;
    return number(std::isfinite(rounded) ? rounded : value, 9);
}

QString changeInWords(const PersonCase& person, Change change)
{
    return person.words().withUnit(change.node,
                                   valueInWords(person, change.node, person.values[change.node]) +
                                       " → " + valueInWords(person, change.node, change.value));
}

QString consequenceInWords(const PersonCase& person, const Consequence& consequence)
{
    const auto [node, after, chance] = consequence;
    const double before = person.values[node];
    const std::size_t levels = person.model().levels(node).size();
    const QString now = valueInWords(person, node, before);
    if (levels == 0 && now == valueInWords(person, node, after)) {
        return QObject::tr("%1, almost unchanged").arg(person.words().withUnit(node, now));
    }
    if (chance > 1 - 1e-9) {
        return changeInWords(person, {node, after});
    }
    if (levels == 0) {
        return QObject::tr("%1 on average").arg(changeInWords(person, {node, after}));
    }
    const QString odds = percent(chance, 0);
    // Eight, eleven, eighteen and eighty begin with a vowel.
    const bool vowel = odds.startsWith('8') || odds == "11%" || odds == "18%";
    const QString start =
        (vowel ? QObject::tr("%1, with an %2 chance") : QObject::tr("%1, with a %2 chance"))
            .arg(now, odds);
    if (levels == 2) {
        return QObject::tr("%1 of becoming %2").arg(start, valueInWords(person, node, 1 - before));
    }
    return after == before ? QObject::tr("%1 of changing").arg(start)
                           : QObject::tr("%1 of changing, mostly to %2")
                                 .arg(start, valueInWords(person, node, after));
}

QString stepInWords(const PersonCase& person, Change change)
{
    const Vocabulary words = person.words();
    const auto [node, value] = change;
    if (const auto held = heldMember(person.model(), person.values, node); held && *held != node) {
        return QObject::tr("switch from %1 to %2").arg(words.name(*held), words.name(node));
    }
    const ValueKind kind = person.model().kind(node);
    const double before = person.values[node];
    const QString pattern = kind == ValueKind::Binary || kind == ValueKind::Unordered
                                ? QObject::tr("change %1 from %2 to %3")
                            : value > before ? QObject::tr("raise %1 from %2 to %3")
                                             : QObject::tr("lower %1 from %2 to %3");
    return pattern.arg(words.name(node), valueInWords(person, node, before),
                       words.withUnit(node, valueInWords(person, node, value)));
}

QString stepInWords(const ShownPlan& shown, Change change)
{
    const PersonCase& person = *shown.person;
    QString step = stepInWords(person, change);
    const auto slack = std::ranges::find(shown.slack, change.node, &Slack::node);
    if (slack == shown.slack.end()) {
        return step;
    }
    const bool rises = slack->furthest > change.value;
    return slack->isOpen
               ? (rises ? QObject::tr("%1 or higher") : QObject::tr("%1 or lower")).arg(step)
               : (rises ? QObject::tr("%1, or up to %2") : QObject::tr("%1, or down to %2"))
                     .arg(step, valueInWords(person, change.node, slack->furthest));
}

QString costInWords(const ShownPlan& shown)
{
    const Plan& plan = shown.plan();
    const Context& context = shown.person->context();
    const auto isEffort = [&](const Change& own) {
        return context.effortScale(own.node) != nullptr;
    };
    const auto isByUnit = [&](const Change& own) {
        return context.rules[own.node].cost > 0 && !hasLevels(context.model.kind(own.node));
    };
    if (std::ranges::any_of(plan.action, isEffort)) {
        return QObject::tr("A cost of %1 is like taking one measure from the middle of everyone "
                           "into the best %2.")
            .arg(number(plan.cost, 3), percent(shareAfterEffort(plan.cost), 0));
    }
    const auto step = std::ranges::find_if(plan.action, isByUnit);
    if (step == plan.action.end()) {
        return {};
    }
    const Vocabulary words = shown.person->words();
    return QObject::tr("A cost of %1 is like changing %2 by %3.")
        .arg(number(plan.cost, 3), words.name(step->node),
             words.withUnit(step->node, number(plan.cost / context.rules[step->node].cost, 3)));
}

QString stepsInWords(const PersonCase& person, const Action& action)
{
    QStringList steps;
    for (const Change& change : stepsOf(person.model(), action)) {
        steps << stepInWords(person, change);
    }
    if (steps.isEmpty()) {
        return QObject::tr("change nothing");
    }
    const QString last = steps.takeLast();
    return steps.isEmpty() ? last : QObject::tr("%1, and %2").arg(steps.join(", "), last);
}

QString actionInWords(const PersonCase& person, const Action& action)
{
    return capitalized(stepsInWords(person, action)) + '.';
}

QString actionInBrief(const PersonCase& person, const Action& action)
{
    QStringList steps;
    for (const Change& change : action) {
        steps << person.words().name(change.node) + ' ' + changeInWords(person, change);
    }
    return steps.isEmpty() ? QObject::tr("no change") : steps.join(", ");
}

QString personInWords(const PersonCase& person)
{
    constexpr std::size_t mostGiven = 2;
    constexpr std::size_t mostFacts = 4;
    std::vector<NodeId> told = unchangeableVariables(*person.project);
    std::erase(told, person.model().outcome());
    told.resize(std::min(told.size(), mostGiven));
    std::vector<NodeId> others = person.model().features();
    std::ranges::stable_sort(others, std::greater(), [&](NodeId node) {
        const Summary& everyone = person.context().summaries[node];
        return isGap(person.values[node])
                   ? -1
                   : std::abs(person.values[node] - everyone.mean) / everyone.scale();
    });
    for (const NodeId node : others) {
        if (told.size() < mostFacts && std::ranges::count(told, node) == 0) {
            told.push_back(node);
        }
    }
    const Vocabulary words = person.words();
    QStringList facts;
    for (const NodeId node : told) {
        facts << words.heading(node) + ": " +
                     words.withUnit(node, valueInWords(person, node, person.values[node]));
    }
    return facts.join("  ·  ");
}

ScoreInWords scoreInWords(const ShownPlan& shown)
{
    const double score = shown.appraisal.score;
    const double needed = shown.person->context().threshold;
    if (const ClassifierSettings& settings = shown.person->project->classifier;
        settings.kind == ClassifierKind::Scorecard) {
        return {QObject::tr("%1 points").arg(number(pointsBehind(settings.scorecard, score), 6)),
                (settings.scorecard.acceptsMore ? QObject::tr("%1 or more")
                                                : QObject::tr("%1 or fewer"))
                    .arg(number(settings.scorecard.cutOff, 6)),
                score < needed};
    }
    int decimals = 2;
    while (decimals < 6 && score < needed && fixed(score, decimals) == fixed(needed, decimals)) {
        ++decimals;
    }
    return {fixed(score, decimals), fixed(needed, decimals), score < needed};
}

QString noStepsInWords(const ShownPlan& shown)
{
    return shown.isRecommended() && shown.status == Status::Unreachable &&
                   !shown.missesOnlyAcceptance()
               ? QObject::tr("No change was found that is known to help.")
               : QObject::tr("Change nothing.");
}

QString effectInWords(const ShownPlan& shown)
{
    const Plan& plan = shown.plan();
    const QString goal = shown.person->words().goal();
    const QString before = percent(shown.appraisal.favourable, 0);
    const QString after = percent(plan.improvement.value, 0);
    if (plan.action.empty()) {
        return QObject::tr("As things are, the chance of %1 is %2.").arg(goal, before);
    }
    QString text = before == after ? QObject::tr("The chance of %1 stays at %2.").arg(goal, before)
                                   : (plan.improvement.value > shown.appraisal.favourable
                                          ? QObject::tr("The chance of %1 rises from %2 to %3.")
                                          : QObject::tr("The chance of %1 falls from %2 to %3."))
                                         .arg(goal, before, after);
    if (isForSubpopulation(shown.method)) {
        text += ' ' + (aimsAtImprovement(shown.method)
                           ? QObject::tr("In this person's subgroup, %1 would improve.")
                           : QObject::tr("In this person's subgroup, %1 would be accepted."))
                          .arg(percent(plan.confidence.value, 0));
    }
    return text;
}

QString proofInWords(const ShownPlan& shown)
{
    const Proof& proof = shown.proof;
    if (proof.kind == Proof::Kind::Complete) {
        return QObject::tr("proven cheapest");
    }
    if (proof.kind == Proof::Kind::None || 2 * proof.lowerBound < shown.plan().cost) {
        return QObject::tr("not proven cheapest");
    }
    return QObject::tr("within %1% of the cheapest")
        .arg(std::ceil(100 * (shown.plan().cost / proof.lowerBound - 1)));
}

QString basisInWords(const PersonCase& person)
{
    return person.project->table ? QObject::tr("Outcomes are simulated under the fitted model.")
                                 : QString();
}

QString confidenceName(Method method)
{
    const std::array names{QObject::tr("Classifier's score h"), QObject::tr("Acceptance η"),
                           QObject::tr("Subgroup's acceptance η"), QObject::tr("Improvement γ"),
                           QObject::tr("Subgroup's improvement γ")};
    return names[static_cast<std::size_t>(method)];
}

QString errorInWords(const Estimate& estimate)
{
    return estimate.exact                     ? QObject::tr("none")
           : estimate.standardError < 0.00005 ? "< 0.01%"
                                              : "± " + percent(estimate.standardError, 2);
}

QString stepGainInWords(const ShownPlan& shown, NodeId node)
{
    const auto step = std::ranges::find(shown.steps, node, &StepGain::node);
    if (step == shown.steps.end()) {
        return {};
    }
    const auto points = [](double gain) {
        return number(std::round(gain * (std::abs(gain) < 0.01 ? 1000 : 100)) /
                              (std::abs(gain) < 0.01 ? 10 : 1) +
                          0.0,
                      3);
    };
    return QObject::tr("%1%2 points (%3 to %4)")
        .arg(step->gain > 0 ? "+" : "", points(step->gain), points(step->interval.low),
             points(step->interval.high));
}

QString withoutSigns(QString text)
{
    return text.replace("<1%", QObject::tr("under 1%")).replace(">99%", QObject::tr("over 99%"));
}

QString criterionInWords(const Question& question)
{
    return question.cautious && question.robust ? QObject::tr("cautious, for all graphs")
           : question.cautious                  ? QObject::tr("cautious")
           : question.robust                    ? QObject::tr("for all graphs")
                                                : QString();
}

QString doubtsInBrief(const std::vector<Diagnostic>& doubts)
{
    const std::array reasons{QObject::tr("arrows that the graph lacks would move its chance"),
                             QObject::tr("an equation misses something"),
                             QObject::tr("it may not help, or even do harm")};
    QStringList parts;
    for (const Diagnostic& doubt : doubts) {
        parts << reasons[static_cast<std::size_t>(topicOfDoubt(doubt.code))];
    }
    parts.removeDuplicates();
    const QString last = parts.takeLast();
    return QObject::tr("Take this plan with care: %1.")
        .arg(parts.isEmpty() ? last : QObject::tr("%1, and %2").arg(parts.join(", "), last));
}

} // namespace icr::ui
