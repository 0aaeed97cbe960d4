#include "ui/person/plan/HindranceWords.h"

#include "core/model/LinkedValues.h"
#include "core/recourse/ActionSpace.h"
#include "ui/widgets/Words.h"

#include <QCoreApplication>

namespace icr::ui {
namespace {

struct HindranceWords {
    Q_DECLARE_TR_FUNCTIONS(HindranceWords)
};

QString ruleInWords(const PersonCase& person, const Hindrance& hindrance)
{
    const ActionRule& rule = person.context().rules[hindrance.node];
    const QString name = person.words().name(hindrance.node);
    switch (hindrance.rule) {
    case Hindrance::Rule::Lock:
        return HindranceWords::tr("the lock on %1").arg(name);
    case Hindrance::Rule::Direction:
        return (rule.change == Permission::Up ? HindranceWords::tr("that %1 may only go up")
                                              : HindranceWords::tr("that %1 may only go down"))
            .arg(name);
    case Hindrance::Rule::Min:
        return HindranceWords::tr("the lower bound of %1 on %2").arg(number(*rule.min, 6), name);
    case Hindrance::Rule::Max:
        return HindranceWords::tr("the upper bound of %1 on %2").arg(number(*rule.max, 6), name);
    case Hindrance::Rule::LargestMove:
        return HindranceWords::tr("that %1 moves by at most %2")
            .arg(name, number(*rule.largestMove, 6));
    case Hindrance::Rule::Bans:
        return HindranceWords::tr("the moves that are ruled out for %1").arg(name);
    case Hindrance::Rule::Evidence:
        return HindranceWords::tr("the rule to advise only what the table shows to help");
    case Hindrance::Rule::Constraints:
        return HindranceWords::tr("what every plan must meet");
    case Hindrance::Rule::Cap:
    case Hindrance::Rule::Together:
        break;
    }
    return HindranceWords::tr("the cap on how many variables change");
}

} // namespace

QString hindrancesInWords(const PersonCase& person, const std::vector<Hindrance>& hindrances)
{
    if (hindrances.empty()) {
        return HindranceWords::tr(
            "No rule is in the way: without those that could go, the search gets no further.");
    }
    const Recommendation& best = hindrances.front().without;
    if (hindrances.front().rule == Hindrance::Rule::Together) {
        QStringList broken;
        for (const std::string& rule :
             brokenRules(person.context(), person.values, best.plan.action)) {
            broken << person.words().inText(rule);
        }
        if (broken.isEmpty()) {
            broken << HindranceWords::tr("the table does not show that the changes help");
        }
        return best.status == Status::Found
                   ? HindranceWords::tr("No single rule is in the way, but a plan that reaches the "
                                        "target would break this: %1.")
                         .arg(broken.mid(0, 5).join("; "))
                   : HindranceWords::tr(
                         "Even without any rule that could go, the search reaches only %1.")
                         .arg(percent(best.plan.confidence.value));
    }
    QStringList others;
    for (const Hindrance& other :
         std::span(hindrances).subspan(1, std::min<std::size_t>(2, hindrances.size() - 1))) {
        others << ruleInWords(person, other);
    }
    const QString first =
        HindranceWords::tr("In the way is %1: without it, the target costs %2.")
            .arg(ruleInWords(person, hindrances.front()), number(best.plan.cost, 3));
    return others.isEmpty()
               ? first
               : HindranceWords::tr("%1 Also in the way: %2.").arg(first, others.join("; "));
}

} // namespace icr::ui
