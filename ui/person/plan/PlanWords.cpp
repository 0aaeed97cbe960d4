#include "ui/person/plan/PlanWords.h"

#include "core/model/LinkedValues.h"
#include "core/recourse/ActionSpace.h"
#include "ui/widgets/Words.h"

#include <QCoreApplication>

namespace icr::ui {
namespace {

struct PlanWords {
    Q_DECLARE_TR_FUNCTIONS(PlanWords)
};

QString stepInWords(const PersonCase& person, Change change)
{
    if (const auto held = heldMember(person.model(), person.values, change.node);
        held && *held != change.node) {
        const auto nameOf = [&](NodeId node) {
            return qt(person.variable(node).label.empty() ? person.model().name(node)
                                                          : person.variable(node).label);
        };
        return PlanWords::tr("switch from %1 to %2").arg(nameOf(*held), nameOf(change.node));
    }
    const ValueKind kind = person.model().kind(change.node);
    const double before = person.values[change.node];
    const QString pattern = kind == ValueKind::Binary || kind == ValueKind::Unordered
                                ? PlanWords::tr("change %1 from %2 to %3")
                            : change.value > before ? PlanWords::tr("raise %1 from %2 to %3")
                                                    : PlanWords::tr("lower %1 from %2 to %3");
    const QString name = qt(person.model().name(change.node));
    const QString label = qt(person.variable(change.node).label);
    return pattern.arg(label.isEmpty() ? name : QString("%1 [%2]").arg(name, label),
                       valueInWords(person.context(), change.node, before),
                       valueInWords(person.context(), change.node, change.value));
}

QString ruleInWords(const PersonCase& person, const Hindrance& hindrance)
{
    const ActionRule& rule = person.context().rules[hindrance.node];
    const QString name = qt(person.model().name(hindrance.node));
    switch (hindrance.rule) {
    case Hindrance::Rule::Lock:
        return PlanWords::tr("the lock on %1").arg(name);
    case Hindrance::Rule::Direction:
        return (rule.change == Permission::Up ? PlanWords::tr("that %1 may only go up")
                                              : PlanWords::tr("that %1 may only go down"))
            .arg(name);
    case Hindrance::Rule::Min:
        return PlanWords::tr("the lower bound of %1 on %2").arg(number(*rule.min, 6), name);
    case Hindrance::Rule::Max:
        return PlanWords::tr("the upper bound of %1 on %2").arg(number(*rule.max, 6), name);
    case Hindrance::Rule::LargestMove:
        return PlanWords::tr("that %1 moves by at most %2").arg(name, number(*rule.largestMove, 6));
    case Hindrance::Rule::Bans:
        return PlanWords::tr("the moves that are ruled out for %1").arg(name);
    case Hindrance::Rule::Evidence:
        return PlanWords::tr("the rule to advise only what the table shows to help");
    case Hindrance::Rule::Constraints:
        return PlanWords::tr("what every plan must meet");
    case Hindrance::Rule::Cap:
    case Hindrance::Rule::Together:
        break;
    }
    return PlanWords::tr("the cap on how many variables change");
}

} // namespace

QString valueInWords(const Context& context, NodeId node, double value)
{
    if (!context.model.levels(node).empty()) {
        return qt(context.model.format(node, value));
    }
    const double finest = std::min(context.step(node), context.summaries[node].scale() / 10) / 2;
    const double unit = std::pow(10.0, std::min(0.0, std::floor(std::log10(finest))));
    const double rounded = std::round(value / unit) * unit + 0.0;
    return number(std::isfinite(rounded) ? rounded : value, 9);
}

QString changeInWords(const PersonCase& person, Change change)
{
    return valueInWords(person.context(), change.node, person.values[change.node]) + " → " +
           valueInWords(person.context(), change.node, change.value);
}

QString consequenceInWords(const PersonCase& person, const Consequence& consequence)
{
    const double before = person.values[consequence.node];
    const std::size_t levels = person.model().levels(consequence.node).size();
    if (levels == 0) {
        const QString shift = (consequence.value >= before ? "+" : "−") +
                              number(std::abs(consequence.value - before), 3);
        return consequence.chanceOfChange > 1 - 1e-9 ? shift
                                                     : PlanWords::tr("%1 on average").arg(shift);
    }
    const QString chance = percent(consequence.chanceOfChange, 0);
    if (consequence.value == before) {
        return PlanWords::tr("%1 (%2 to change)")
            .arg(valueInWords(person.context(), consequence.node, before), chance);
    }
    const QString change = changeInWords(person, {consequence.node, consequence.value});
    return consequence.chanceOfChange > 1 - 1e-9 ? change : QString("%1 (%2)").arg(change, chance);
}

QString actionInWords(const PersonCase& person, const Action& action)
{
    QStringList steps;
    for (const Change& change : stepsOf(person.model(), action)) {
        steps << stepInWords(person, change);
    }
    if (steps.isEmpty()) {
        return PlanWords::tr("Change nothing.");
    }
    const QString last = steps.takeLast();
    QString text = steps.isEmpty() ? last : PlanWords::tr("%1, and %2").arg(steps.join(", "), last);
    text[0] = text[0].toUpper();
    return text + '.';
}

QString actionInBrief(const PersonCase& person, const Action& action)
{
    QStringList steps;
    for (const Change& change : action) {
        steps << qt(person.model().name(change.node)) + ' ' + changeInWords(person, change);
    }
    return steps.isEmpty() ? PlanWords::tr("no change") : steps.join(", ");
}

QString favourableInWords(const Model& model)
{
    return statement(qt(model.name(model.outcome())), qt(model.format(model.outcome(), 1)));
}

QString basisInWords(const PersonCase& person)
{
    return person.project->table ? PlanWords::tr("Outcomes are simulated under the fitted model.")
                                 : QString();
}

QString confidenceName(Method method)
{
    const std::array names{PlanWords::tr("Classifier's score h"), PlanWords::tr("Acceptance η"),
                           PlanWords::tr("Subgroup's acceptance η"), PlanWords::tr("Improvement γ"),
                           PlanWords::tr("Subgroup's improvement γ")};
    return names[static_cast<std::size_t>(method)];
}

QString errorInWords(const Estimate& estimate)
{
    return estimate.exact                     ? PlanWords::tr("none")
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
    return PlanWords::tr("%1%2 points (%3 to %4)")
        .arg(step->gain > 0 ? "+" : "", points(step->gain), points(step->interval.low),
             points(step->interval.high));
}

QString doubtsInBrief(const std::vector<Doubt>& doubts)
{
    const std::array reasons{PlanWords::tr("the table contradicts the graph"),
                             PlanWords::tr("an equation misses something"),
                             PlanWords::tr("it may not help at all")};
    QStringList parts;
    for (const Doubt& doubt : doubts) {
        parts << reasons[static_cast<std::size_t>(doubt.kind)];
    }
    parts.removeDuplicates();
    const QString last = parts.takeLast();
    return PlanWords::tr("Take this plan with care: %1.")
        .arg(parts.isEmpty() ? last : PlanWords::tr("%1, and %2").arg(parts.join(", "), last));
}

QString hindrancesInWords(const PersonCase& person, const std::vector<Hindrance>& hindrances)
{
    if (hindrances.empty()) {
        return PlanWords::tr(
            "No rule is in the way: without those that could go, the search gets no further.");
    }
    const Recommendation& best = hindrances.front().without;
    if (hindrances.front().rule == Hindrance::Rule::Together) {
        QStringList broken;
        for (const std::string& rule :
             brokenRules(person.context(), person.values, best.plan.action)) {
            broken << qt(rule);
        }
        if (broken.isEmpty()) {
            broken << PlanWords::tr("the table does not show that the changes help");
        }
        return best.status == Status::Found
                   ? PlanWords::tr("Several rules are in the way together: %1.")
                         .arg(broken.mid(0, 5).join("; "))
                   : PlanWords::tr(
                         "Even without any rule that could go, the search reaches only %1.")
                         .arg(percent(best.plan.confidence.value));
    }
    QStringList others;
    for (const Hindrance& other :
         std::span(hindrances).subspan(1, std::min<std::size_t>(2, hindrances.size() - 1))) {
        others << ruleInWords(person, other);
    }
    const QString first =
        PlanWords::tr("In the way is %1: without it, the target costs %2.")
            .arg(ruleInWords(person, hindrances.front()), number(best.plan.cost, 3));
    return others.isEmpty()
               ? first
               : PlanWords::tr("%1 Also in the way: %2.").arg(first, others.join("; "));
}

ActionOverlay overlayOf(const ShownPlan& shown)
{
    const PersonCase& person = *shown.person;
    ActionOverlay overlay;
    for (const Change& change : shown.plan().action) {
        overlay.set[person.variable(change.node).id] = changeInWords(person, change);
    }
    for (const Consequence& consequence : shown.appraisal.consequences) {
        overlay.follows[person.variable(consequence.node).id] =
            consequenceInWords(person, consequence);
    }
    overlay.chance = percent(shown.appraisal.favourable, 0);
    if (!shown.plan().action.empty()) {
        overlay.chance += " → " + percent(shown.plan().improvement.value, 0);
    }
    // Without this, the chance of staying healthy would read as that of the disease.
    if (const QString level = qt(person.model().format(person.model().outcome(), 1));
        level != "1") {
        overlay.chance = statement({}, level.left(16)).trimmed() + ": " + overlay.chance;
    }
    return overlay;
}

} // namespace icr::ui
