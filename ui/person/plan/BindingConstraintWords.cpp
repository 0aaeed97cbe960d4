#include "ui/person/plan/BindingConstraintWords.h"

#include "core/base/DiagnosticWords.h"
#include "core/recourse/confidence/BrokenRules.h"
#include "ui/widgets/Words.h"

#include <QObject>

namespace icr::ui {
namespace {

QString ruleInWords(const PersonCase& person, const BindingConstraint& binding)
{
    const ActionRule rule = person.context().ruleFor(person.values, binding.node);
    const QString name = person.words().name(binding.node);
    switch (binding.rule) {
    case BindingConstraint::Rule::Lock:
        return QObject::tr("the lock on %1").arg(name);
    case BindingConstraint::Rule::Direction:
        return (rule.change == Permission::Up ? QObject::tr("that %1 may only go up")
                                              : QObject::tr("that %1 may only go down"))
            .arg(name);
    case BindingConstraint::Rule::Min:
        return QObject::tr("the lower bound of %1 on %2").arg(number(*rule.min, 6), name);
    case BindingConstraint::Rule::Max:
        return QObject::tr("the upper bound of %1 on %2").arg(number(*rule.max, 6), name);
    case BindingConstraint::Rule::LargestMove:
        return QObject::tr("that %1 moves by at most %2").arg(name, number(*rule.largestMove, 6));
    case BindingConstraint::Rule::Bans:
        return QObject::tr("the moves that are ruled out for %1").arg(name);
    case BindingConstraint::Rule::Evidence:
        return QObject::tr("the rule to advise only what the table shows to help");
    case BindingConstraint::Rule::Constraints:
        return QObject::tr("what every plan must meet");
    case BindingConstraint::Rule::Support:
        return QObject::tr("the rule to stay where the table has people");
    case BindingConstraint::Rule::Cap:
    case BindingConstraint::Rule::Together:
        break;
    }
    return QObject::tr("the cap on how many variables change");
}

} // namespace

QString bindingConstraintsInWords(const PersonCase& person,
                                  const std::vector<BindingConstraint>& bindings)
{
    if (bindings.empty()) {
        return QObject::tr(
            "No rule is in the way: without those that could go, the search gets no further.");
    }
    const Recommendation& best = bindings.front().without;
    if (bindings.front().rule == BindingConstraint::Rule::Together) {
        QStringList broken;
        for (const Diagnostic& rule :
             brokenRules(person.context(), person.values, best.plan.action)) {
            broken << qt(describe(rule, person.words().names()));
        }
        if (broken.isEmpty()) {
            broken << QObject::tr("the table does not show that the changes help");
        }
        return best.status == Status::Found
                   ? QObject::tr("No single rule is in the way, but a plan that reaches the "
                                 "target would break this: %1.")
                         .arg(broken.mid(0, 5).join("; "))
                   : QObject::tr("Even without any rule that could go, the search reaches only %1.")
                         .arg(percent(best.plan.confidence.value));
    }
    QStringList others;
    for (const BindingConstraint& other :
         std::span(bindings).subspan(1, std::min<std::size_t>(2, bindings.size() - 1))) {
        others << ruleInWords(person, other);
    }
    const QString first =
        QObject::tr("In the way is %1: without it, the target costs %2.")
            .arg(ruleInWords(person, bindings.front()), number(best.plan.cost, 3));
    return others.isEmpty() ? first
                            : QObject::tr("%1 Also in the way: %2.").arg(first, others.join("; "));
}

} // namespace icr::ui
